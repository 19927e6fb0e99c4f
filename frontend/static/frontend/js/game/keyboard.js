/** Moves cards by keyboard: by column number for speed, or by walking the columns with the arrows. */
import { isKnown } from "../board/cards.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { movesFrom } from "./move-targets.js";
import { announce, cardsInWords } from "./narration.js";

/** @typedef {{column: number, size: number}} Choice */

/** Keys that have waited longer than this for a face are no longer what the player means. */
const PATIENCE_MS = 2500;

export class KeyboardPlay {
  /** @type {Choice | null} The cards that have been picked up. */
  #choice = null;
  /** Number keys that wait for a card whose face the server has yet to send. @type {number[]} */
  #typedAhead = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #patience;
  #cursor = 0;
  #connected;
  #mover;
  #board;

  /**
   * @param {import("./card-mover.js").CardMover} mover
   * @param {() => boolean} connected Whether faces can be expected to arrive.
   */
  constructor(mover, connected) {
    this.#connected = connected;
    this.#mover = mover;
    this.#board = mover.board;
    this.#board.columns.forEach((node, index) => node.addEventListener("focus", () => this.#setCursor(index)));
    this.#board.root.addEventListener("pointerdown", () => this.cancel());
    this.#setCursor(0);
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was one of ours. */
  handle({ key, code, target, repeat }) {
    const width = this.#board.columns.length;
    const onColumn = this.#board.columns.some((node) => node === target);
    // The key's place counts as well as its character, for layouts that keep digits behind Shift.
    const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const step = onColumn ? (key === "ArrowLeft" ? width - 1 : 1) : 0;
      this.#board.columns[(this.#cursor + step) % width].focus();
    } else if (!this.#mover.isOpen()) return false;
    else if (digit) {
      const column = (Number(digit) + 9) % 10;
      if (column < width && !repeat) this.#typedAhead.push(column);
      this.#typeOn();
    } else if (key === "ArrowUp" || key === "ArrowDown") this.#resize(key === "ArrowUp" ? 1 : -1);
    else if (onColumn && (key === " " || key === "Enter")) {
      if (!repeat) this.#confirm(key === "Enter");
    } else if (key === "Escape" && (this.#choice || this.#typedAhead.length)) {
      this.cancel();
      announce(_("Put back."));
    } else return false;
    return true;
  }

  cancel() {
    this.#typedAhead = [];
    this.#stopWaiting();
    if (this.#choice) this.#choose(null);
  }

  /** Follows a change of the table. It keeps the cards held if they can still move, and plays the keys that were typed ahead. */
  refresh() {
    const choice = this.#choice;
    if (choice) {
      const first = this.#mover.nodes(choice.column, choice.size)[0];
      const stands = first?.classList.contains("chosen") && choice.size <= this.#mover.runLength(choice.column);
      this.#choose(stands && this.#mover.isOpen() ? choice : null);
    }
    queueMicrotask(() => this.#typeOn());
  }

  #typeOn() {
    while (this.#typedAhead.length && this.#mover.isOpen()) {
      const column = this.#typedAhead[0];
      const unseen = !this.#board.table.columns[column].up.every(isKnown);
      if (unseen && (this.#patience || this.#connected())) {
        this.#patience ??= setTimeout(() => this.#giveUp(), PATIENCE_MS);
        return;
      }
      this.#stopWaiting();
      this.#typedAhead.shift();
      if (!this.#choice) this.#pickUp(column);
      else if (this.#choice.column === column) this.#sendChoice(this.#choice);
      else this.#putDown(this.#choice, column);
    }
  }

  #giveUp() {
    this.cancel();
    toast(_("The server has not shown that card yet, so those keys did nothing."));
  }

  #stopWaiting() {
    clearTimeout(this.#patience);
    this.#patience = undefined;
  }

  /** @param {boolean} toBestPlace */
  #confirm(toBestPlace) {
    const column = this.#cursor;
    if (this.#choice && this.#choice.column !== column) this.#putDown(this.#choice, column);
    else if (toBestPlace) this.#sendChoice(this.#choice ?? { column, size: this.#mover.runLength(column) });
    else if (!this.#choice) this.#pickUp(column);
    else {
      this.#choose(null);
      announce(_("Put back."));
    }
  }

  /** @param {number} column */
  #pickUp(column, size = this.#mover.runLength(column)) {
    if (!size) return announce(_("Column {column} is empty.", { column: column + 1 }));
    this.#choose({ column, size });
    const targets = this.#movesOf({ column, size }).map(({ target }) => target + 1);
    const places = targets.length ? _("Fits column {columns}.", { columns: targets.join(", ") }) : _("Fits nowhere.");
    const cards = cardsInWords(this.#board.table.columns[column].up.slice(-size));
    announce(`${_("Holding {cards}.", { cards })} ${places}`);
  }

  /** @param {number} change */
  #resize(change) {
    const { column, size } = this.#choice ?? { column: this.#cursor, size: 0 };
    const most = this.#mover.runLength(column);
    this.#pickUp(column, size ? Math.max(1, Math.min(most, size + change)) : most);
  }

  /**
   * Lists the moves of the held cards. A card takes as much of their run as fits, and an empty column takes just what is held.
   * @param {Choice} choice
   */
  #movesOf({ column, size }) {
    const { table } = this.#board;
    return movesFrom(table, column).filter((move) => table.columns[move.target].up.length || move.size === size);
  }

  /** @param {Choice} choice @param {number} target */
  #putDown(choice, target) {
    const move = this.#movesOf(choice).find((each) => each.target === target);
    this.#choose(null);
    this.#mover.move(move ?? { source: choice.column, target, size: choice.size });
  }

  /** @param {Choice} choice */
  #sendChoice({ column, size }) {
    this.#choose(null);
    this.#mover.send(column, size);
  }

  /** @param {Choice | null} choice */
  #choose(choice) {
    this.#choice = choice;
    for (const node of this.#board.root.querySelectorAll(".chosen")) node.classList.remove("chosen");
    if (choice) for (const node of this.#mover.nodes(choice.column, choice.size)) node.classList.add("chosen");
    this.#mover.showTargets(choice ? this.#movesOf(choice) : []);
  }

  /** Makes one column the table's only stop for the Tab key. @param {number} column */
  #setCursor(column) {
    this.#cursor = column;
    this.#board.columns.forEach((node, index) => (node.tabIndex = index === column ? 0 : -1));
  }
}
