/** Remembers what undo has taken back. To redo is to play that again, as an ordinary move. */
import { writeMove } from "../board/notation.js";
import { legalMoves, moved } from "./rules.js";
/** @import { Table } from "../board/notation.js" */
/** @import { Play } from "./rules.js" */

/** @param {Table} table */
const heights = ({ columns }) => columns.map(({ hidden, up }) => hidden + up.length).join();

/** @param {Table} before @param {Table} after */
function actionBetween(before, after) {
  if (before.stock !== after.stock) return "deal";
  const move = legalMoves(before).find((each) => heights(moved(before, each, new Map())) === heights(after));
  return move && writeMove(move);
}

export class Redo {
  /** @type {(string | undefined)[]} By how many actions lead up to each. */
  #line = [];

  /** @param {Play} play */
  next({ undos }) {
    return this.#line[undos];
  }

  /** @param {Play} play The game before the action. @param {string} action */
  note({ table, trail, undos, blind }, action) {
    if (action === "undo" || action === "restart") {
      const tables = blind ? [] : [table, ...trail.slice(0, action === "undo" ? 1 : undos)];
      tables.slice(1).forEach((before, back) => (this.#line[undos - 1 - back] = actionBetween(before, tables[back])));
    } else if (action !== "hint" && action !== this.#line[undos]) this.#line = [];
  }
}
