/**
 * Moves cards by dragging and tapping, with a mouse, a finger or a pen. A press is matched to where cards will rest, not to
 * where they are drawn, so none is lost during an animation.
 */
import { land, translate } from "../board/motion.js";
import { dropTarget, movesFrom } from "./move-targets.js";
/** @import { Piece } from "../board/board.js" */
/** @import { Point } from "../board/layout.js" */
/** @import { Move } from "../board/notation.js" */

/**
 * @typedef {object} Grip
 * @property {number} pointerId
 * @property {number} column
 * @property {Piece[]} pieces
 * @property {Point} start In the window.
 * @property {Point} shift How far the pointer has gone.
 * @property {number} time
 * @property {Move[] | null} moves Null until the press becomes a drag.
 * @property {Move} [over]
 */

const DRAG_AFTER_PX = 5;
/** A hurried click slides a little. Within this time and distance it still counts as a tap. */
const SLIP = { ms: 250, columns: 0.35 };
const DOUBLE_CLICK = { ms: 280, px: 8 };
/** Where cards overlap more tightly than this, a finger cannot be expected to hit the right one. */
const TIGHT_FAN_PX = 20;

export class PointerPlay {
  /** @type {Grip | null} */
  #grip = null;
  #lastTap = { x: 0, y: 0, time: -Infinity };
  #mover;
  #board;

  /** @param {import("./card-mover.js").CardMover} mover */
  constructor(mover) {
    this.#mover = mover;
    this.#board = mover.board;
    const { root } = mover.board;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("lostpointercapture", ({ pointerId, target }) => {
      if (target === root && pointerId === this.#grip?.pointerId) this.cancel();
    });
    root.addEventListener("contextmenu", (event) => this.#grip && event.preventDefault());
    root.addEventListener("click", (event) => this.#activate(event));
  }

  /** Puts back whatever is held. */
  cancel() {
    if (!this.#grip) return;
    this.#letGo(this.#grip);
    this.#board.returnHeldCards();
  }

  /** Follows a change of the table. A drag goes on only if the same cards can still be held. */
  refresh() {
    const grip = this.#grip;
    if (!grip) return;
    const first = this.#board.piles[grip.column].at(-grip.pieces.length);
    if (first !== grip.pieces[0] || !this.#mover.isOpen()) this.cancel();
    else if (grip.moves) this.#lift(grip);
  }

  /** Returns the column, and how many cards from its end, at a point in the window. @param {Point} point */
  #cardsAt(point) {
    const { root, layout, piles } = this.#board;
    const box = root.getBoundingClientRect();
    const [x, y] = [point.x - box.left, point.y - box.top];
    const column = Math.round((x - layout.cardWidth / 2 - layout.columnX(0)) / layout.pitch);
    const pile = piles[column];
    if (!pile?.length || y > this.#board.endOf(column).y + layout.cardHeight + 12) return null;
    const head = pile.length - this.#mover.runLength(column);
    let depth = pile.findLastIndex(({ at }) => at.y <= y);
    // A press just above a run means the run.
    if (depth < head && pile[head].at.y - y <= 6) depth = head;
    return pile[depth]?.face ? { column, size: pile.length - depth } : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#grip || event.button !== 0 || !this.#mover.isOpen()) return;
    if (event.target instanceof Node && this.#board.stockAndRuns.stock.contains(event.target)) return;
    const start = { x: event.clientX, y: event.clientY };
    const found = this.#cardsAt(start);
    if (!found) return;
    const { pointerId, timeStamp: time } = event;
    const pieces = this.#board.piles[found.column].slice(-found.size);
    this.#grip = { pointerId, column: found.column, pieces, start, shift: { x: 0, y: 0 }, time, moves: null };
    this.#board.root.setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const grip = this.#grip;
    if (grip?.pointerId !== event.pointerId) return;
    const shift = (grip.shift = { x: event.clientX - grip.start.x, y: event.clientY - grip.start.y });
    if (!grip.moves) {
      if (Math.hypot(shift.x, shift.y) < DRAG_AFTER_PX || grip.pieces.length > this.#mover.runLength(grip.column))
        return;
      this.#lift(grip);
    }
    const { top } = this.#board.layout;
    for (const { node, at } of grip.pieces) node.style.transform = translate({ x: shift.x, y: at.y - top + shift.y });
    const over = this.#intendedMove(grip);
    if (over?.target !== grip.over?.target) this.#mover.showTargets(grip.moves ?? [], over);
    grip.over = over;
  }

  /** @param {Grip} grip */
  #lift(grip) {
    grip.moves = movesFrom(this.#board.table, grip.column, grip.pieces.length);
    for (const { node } of grip.pieces) {
      land(node);
      node.classList.add("held");
    }
    this.#board.root.classList.add("dragging");
    this.#mover.showTargets(grip.moves, grip.over);
  }

  /** Returns where the held cards are, in columns. @param {Grip} grip */
  #position({ column, shift }) {
    return column + shift.x / this.#board.layout.pitch;
  }

  /** Returns the move that letting go now would make. @param {Grip} grip */
  #intendedMove(grip) {
    const position = this.#position(grip);
    const [before, last] = this.#board.piles[grip.column].slice(-2);
    const tight = last && last.at.y - before.at.y < TIGHT_FAN_PX;
    const squarely = (tight ? movesFrom(this.#board.table, grip.column) : []).filter(
      ({ target }) => Math.abs(target - position) < 0.4 && this.#board.piles[target].length,
    );
    return squarely[0] ?? dropTarget(grip.moves ?? [], grip.column, position);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const grip = this.#grip;
    if (grip?.pointerId !== event.pointerId) return;
    const { column, pieces, shift } = grip;
    const travelled = Math.hypot(shift.x, shift.y);
    const slipped = event.timeStamp - grip.time < SLIP.ms && travelled < SLIP.columns * this.#board.layout.pitch;
    const meant = this.#intendedMove(grip);
    const target = Math.round(this.#position(grip));
    this.#letGo(grip);
    if (!grip.moves || slipped) this.#tap(grip, event.timeStamp);
    else if (meant) this.#mover.move(meant);
    // Trying the move that cannot be made is what gets the player the reason.
    else if (target !== column && this.#board.piles[target])
      this.#mover.move({ source: column, target, size: pieces.length });
    this.#board.returnHeldCards();
  }

  /** @param {Grip} grip @param {number} time */
  #tap({ column, pieces, start }, time) {
    const last = this.#lastTap;
    // The second half of a double click would play whichever card the first half uncovered.
    if (time - last.time < DOUBLE_CLICK.ms && Math.hypot(start.x - last.x, start.y - last.y) < DOUBLE_CLICK.px) return;
    if (this.#mover.send(column, pieces.length)) this.#lastTap = { ...start, time };
  }

  /** @param {Grip} grip */
  #letGo({ pieces, shift, moves }) {
    this.#grip = null;
    if (!moves) return;
    for (const piece of pieces) {
      piece.node.classList.remove("held");
      piece.from = { x: piece.at.x + shift.x, y: piece.at.y + shift.y };
    }
    this.#board.root.classList.remove("dragging");
    this.#mover.showTargets([]);
  }

  /** Plays a card that was clicked with no press, as screen readers and voice control do. @param {MouseEvent} event */
  #activate({ detail, target }) {
    if (detail || !this.#mover.isOpen()) return;
    this.#board.piles.forEach((pile, column) => {
      const depth = pile.findIndex(({ node }) => node === target);
      if (depth >= 0) this.#mover.send(column, pile.length - depth);
    });
  }
}
