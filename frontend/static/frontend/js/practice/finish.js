/** Finds a short win on a table where every card is showing. */
import { continuesRun, isKnown } from "../board/cards.js";
import { writeMove } from "../board/notation.js";
import { tableKey } from "../game/dead-end.js";
import { afterMove, cardsOnTable, legalMoves } from "../game/rules.js";
/** @import { Table } from "../board/notation.js" */
/** @typedef {{table: Table, line: string[]}} Step */

const MOST_TABLES = 40_000;
const NOTHING_SEEN = new Map();

/** @param {Table} table */
export const isAllShowing = ({ stock, columns }) =>
  !stock && columns.length > 0 && columns.every(({ hidden, up }) => !hidden && up.every(isKnown));

/**
 * Scores how far a table is from a win. Each break between two cards needs a move, and each column in use leaves less room.
 * @param {Table} table
 */
function disorder({ columns }) {
  const breaks = columns.flatMap(({ up }) => up.filter((card, depth) => depth && !continuesRun(up[depth - 1], card)));
  return 3 * breaks.length + 2 * columns.filter(({ up }) => up.length).length;
}

/**
 * Searches for a win, trying the tidiest tables first. Null means that none was found, not that there is none.
 * @param {Table} table @returns {string[] | null}
 */
export function winningLine(table) {
  /** @type {Step[][]} By their length and disorder together. */
  const waiting = [[{ table, line: [] }]];
  const reached = new Set([tableKey(table)]);
  while (reached.size < MOST_TABLES) {
    const step = waiting.find((steps) => steps?.length)?.pop();
    if (!step) break;
    if (!cardsOnTable(step.table)) return step.line;
    for (const move of legalMoves(step.table)) {
      const next = afterMove(step.table, move, NOTHING_SEEN);
      const key = tableKey(next);
      if (reached.has(key)) continue;
      reached.add(key);
      const line = [...step.line, writeMove(move)];
      (waiting[line.length + disorder(next)] ??= []).push({ table: next, line });
    }
  }
  return null;
}
