/** Moves cards and highlights their targets, for both the pointer and the keyboard. */
import { isKnown, lastRunLength } from "../board/cards.js";
import { glow, shake } from "../board/motion.js";
import { writeMove } from "../board/notation.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { bestPlace, joinsSuit } from "./move-targets.js";
import { whereItGoes } from "./rules.js";
/** @import { Move } from "../board/notation.js" */

export class CardMover {
  /**
   * @param {import("../board/board.js").Board} board
   * @param {{act: (action: string) => boolean, isOpen: () => boolean, whyFaceDown?: string}} game `act` explains its own refusals.
   */
  constructor(board, { act, isOpen, whyFaceDown = _("The server has not shown that card yet.") }) {
    this.board = board;
    this.act = act;
    this.isOpen = isOpen;
    this.whyFaceDown = whyFaceDown;
  }

  /** Returns the elements of a column's last cards. @param {number} column @param {number} size */
  nodes(column, size) {
    return size ? this.board.piles[column].slice(-size).map(({ node }) => node) : [];
  }

  /** @param {number} column */
  runLength(column) {
    return lastRunLength(this.board.table.columns[column]?.up ?? []);
  }

  /** @param {Move} move */
  move(move) {
    return this.act(writeMove(move));
  }

  /** Sends cards to their best place, or says why they have none. @param {number} column @param {number} size */
  send(column, size) {
    const { table } = this.board;
    const card = table.columns[column].up.at(-size);
    if (!card || !size) return undefined;
    const nodes = this.nodes(column, size);
    const move = bestPlace(table, column, size);
    if (move) {
      if (this.move(move)) glow(nodes);
    } else if (isKnown(card)) {
      shake(nodes);
      if (size > this.runLength(column)) toast(_("Only cards of one suit, in descending order, move together."));
      else if (table.columns.some(({ up }) => !up.length)) toast(_("Those cards already have a column to themselves."));
      else toast(`${_("That card has nowhere to go.")} ${whereItGoes(card)}`);
    } else toast(this.whyFaceDown);
    return move;
  }

  /** Outlines where these moves would land, and fills in the one that a drop would make. @param {Move[]} moves @param {Move} [over] */
  showTargets(moves, over) {
    const { board } = this;
    const marks = new Map(moves.map((move) => [this.nodes(move.target, 1)[0] ?? board.columns[move.target], move]));
    for (const node of board.root.querySelectorAll(".target")) {
      if (!marks.has(/** @type {HTMLElement} */ (node))) node.classList.remove("target", "same-suit", "over");
    }
    for (const [node, move] of marks) {
      node.classList.toggle("target", true);
      node.classList.toggle("same-suit", joinsSuit(board.table, move));
      node.classList.toggle("over", move.target === over?.target);
    }
  }
}
