/** Remembers the tables that undo has left, in this tab or another. To redo is to play back to one, as an ordinary move. */
import { isKnown } from "../board/cards.js";
import { writeMove } from "../board/notation.js";
import { legalMoves, moved } from "./rules.js";
/** @import { Table } from "../board/notation.js" */
/** @import { Play } from "./rules.js" */

/** Whether two tables are the same, as far as their faces are known. @param {Table} one @param {Table} other */
function alike(one, other) {
  return (
    one.stock === other.stock &&
    one.columns.every(({ hidden, up }, index) => {
      const column = other.columns[index];
      return (
        hidden === column.hidden &&
        up.length === column.up.length &&
        up.every((card, depth) => card === column.up[depth] || !isKnown(card) || !isKnown(column.up[depth]))
      );
    })
  );
}

export class Redo {
  /** @type {(Table | undefined)[]} By how many actions lead up to each. */
  #line = [];

  /** Takes note of the game on show. Leaving the remembered line forgets the rest of it. @param {Play} play */
  follow({ table, trail, undos, blind }) {
    if (blind || !table.columns.length) return;
    const expected = this.#line[undos];
    if (!expected || !alike(expected, table)) this.#line = [];
    [table, ...trail].forEach((each, back) => (this.#line[undos - back] = each));
  }

  /** Returns the action to redo, if there is one. @param {Play} play */
  next({ table, undos, blind }) {
    const after = this.#line[undos + 1];
    if (!after || blind || !table.columns.length) return undefined;
    if (table.stock !== after.stock) return "deal";
    const move = legalMoves(table).find((each) => alike(moved(table, each, new Map()), after));
    return move && writeMove(move);
  }
}
