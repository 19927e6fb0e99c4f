/** Decides from the visible cards whether a table is certainly lost. */
import { isKnown } from "../board/cards.js";
import { afterMove, cardsOnTable, legalMoves } from "./rules.js";
/** @import { Table } from "../board/notation.js" */

/** @typedef {"too_few_cards" | "no_move_helps"} DeadEnd */

const MOST_TABLES = 10_000;
const NOTHING_SEEN = new Map();

/**
 * Returns a key that is equal for equal tables. It ignores the order of the columns, which is right once the stock is empty.
 * @param {Table} table
 */
export const tableKey = ({ columns }) =>
  columns
    .map(({ hidden, up }) => `${hidden}:${up.join("")}`)
    .sort()
    .join();

/** @param {Table} table */
const allKnown = ({ columns }) => columns.every(({ up }) => up.every(isKnown));

/**
 * Returns the kind of dead end, or null if there may be a way on. It searches every table that moves can reach for one that
 * turns a card or completes a run.
 * @param {Table} table @returns {DeadEnd | null}
 */
export function deadEndOf(table, mostTables = MOST_TABLES) {
  if (!allKnown(table)) return null;
  // Given enough cards, a gap can always be filled from a column of two or more, and then the stock deals.
  if (table.stock) return cardsOnTable(table) < table.columns.length ? "too_few_cards" : null;
  if (!cardsOnTable(table)) return null;
  const reached = new Map([[tableKey(table), table]]);
  for (const current of reached.values()) {
    for (const move of legalMoves(current)) {
      const next = afterMove(current, move, NOTHING_SEEN);
      if (
        next.runs.length > table.runs.length ||
        next.columns[move.source].hidden < current.columns[move.source].hidden
      ) {
        return null;
      }
      const key = tableKey(next);
      if (!reached.has(key)) reached.set(key, next);
    }
    if (reached.size > mostTables) return null;
  }
  return "no_move_helps";
}
