/** Remembers the tables that undo has left, in this tab or another. A redo is an ordinary move back to one of them. */
import { isKnown } from "../board/cards.js";
import { writeMove } from "../board/notation.js";
import { afterMove, legalMoves } from "./rules.js";
/** @import { Table } from "../board/notation.js" */
/** @import { Play } from "./rules.js" */

/** Tells whether two tables are the same, as far as their faces are known. @param {Table} one @param {Table} other */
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

  /** Notes the game on show. After a different move than the undone one, there is nothing left to redo. @param {Play} play */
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
    const move = legalMoves(table).find((each) => alike(afterMove(table, each, new Map()), after));
    return move && writeMove(move);
  }
}
