/** Chooses the move that a tap or a drop most likely means. */
import { continuesRun, lastRunLength } from "../board/cards.js";
import { legalMoves } from "./rules.js";
/** @import { Move, Table } from "../board/notation.js" */

/** @param {Table} table @param {number} source @param {number} [size] Any size if left out. */
export function movesFrom(table, source, size) {
  return legalMoves(table).filter((move) => move.source === source && move.size === (size ?? move.size));
}

/** @param {Table} table @param {Move} move */
export function joinsSuit({ columns }, { source, target, size }) {
  const onto = columns[target].up.at(-1);
  return onto !== undefined && continuesRun(onto, columns[source].up[columns[source].up.length - size]);
}

/**
 * Returns the move that a tap makes. It prefers the same suit with the longest run, then any suit, then an empty column. Ties
 * go to the next column to the right, so that tapping again tries each in turn.
 * @param {Table} table @param {number} source @param {number} size @returns {Move | undefined}
 */
export function bestPlace(table, source, size) {
  const { columns } = table;
  const wholeColumn = !columns[source].hidden && size === columns[source].up.length;
  const worth = (/** @type {Move} */ move) =>
    joinsSuit(table, move) ? 1 + lastRunLength(columns[move.target].up) : Math.min(1, columns[move.target].up.length);
  const distance = (/** @type {Move} */ { target }) => (target - source + columns.length) % columns.length;
  return movesFrom(table, source, size)
    .filter((move) => !wholeColumn || worth(move) > 0)
    .sort((a, b) => worth(b) - worth(a) || distance(a) - distance(b))[0];
}

/**
 * Returns the move that a drop means: the nearest column that takes the cards, if it is within reach.
 * @param {Move[]} moves Those that the held cards can make.
 * @param {number} source
 * @param {number} position Where the cards are, in columns: 2.5 is between the third and the fourth.
 */
export function dropTarget(moves, source, position) {
  if (Math.abs(position - source) < 0.4) return undefined;
  const away = (/** @type {Move} */ { target }) => Math.abs(target - position);
  return moves.filter((move) => away(move) < 0.95).sort((a, b) => away(a) - away(b))[0];
}
