/** Steps a board through a record, under its own controls or driven from outside. */
import { Board } from "../board/board.js";
import { element, fill } from "../site/dom.js";
import { _ } from "../site/language.js";
import { Playback } from "./playback.js";
import { indexAt } from "./record.js";
/** @import { Frame, GameRecord } from "./record.js" */

export class Stepper {
  index = -1;
  /** @type {Playback | undefined} */
  playback;
  /** @type {number[]} */
  #times = [];
  #onStep;
  #caption = element("p", { class: "stepper-caption" });

  /**
   * @param {HTMLElement} root An empty element.
   * @param {GameRecord} record
   * @param {object} [options]
   * @param {boolean} [options.controls] Without them it is only a board, moved by `go` and `seek`.
   * @param {number} [options.index] The frame to open on.
   * @param {(index: number, frame: Frame, board: Board) => void} [options.onStep] After each frame is shown, the first too.
   */
  constructor(root, record, { controls = true, index = 0, onStep } = {}) {
    const table = element("div", { class: "felt" });
    this.root = root;
    this.record = record;
    this.#onStep = onStep;
    root.classList.add("stepper");
    root.replaceChildren(table);
    this.board = new Board(table, { mode: record.mode });
    if (controls) {
      const bar = element("div");
      root.append(this.#caption, bar);
      this.playback = new Playback(bar, { times: [0], onSeek: (step) => this.#show(step) });
    }
    this.load(record, index);
  }

  get frame() {
    return this.record.frames[this.index];
  }

  /** Shows another record of the same mode, such as a better line. @param {GameRecord} record @param {number} [index] */
  load(record, index = 0) {
    this.record = record;
    this.#times = record.frames.map(({ atMs }) => atMs);
    this.index = -1;
    this.playback?.load(this.#times);
    this.go(index);
  }

  /** @param {number} index A frame, which for a game is its `seq`. */
  go(index) {
    if (this.playback) this.playback.go(index);
    else this.#show(Math.max(0, Math.min(this.#times.length - 1, index)));
  }

  /** Shows the table as it stood at a time on the game's clock. @param {number} ms */
  seek(ms) {
    if (this.playback) this.playback.seek(ms);
    else this.#show(indexAt(this.#times, ms));
  }

  /** @param {number} index */
  #show(index) {
    if (index === this.index) return;
    const animate = this.index >= 0 && Math.abs(index - this.index) <= 2;
    this.index = index;
    const { table, words, status, moves, counted } = this.frame;
    this.board.show(table, { animate });
    this.root.dataset.index = String(index);
    // A screen reader follows steps made by hand, and would fall behind a playback.
    this.#caption.ariaLive = this.playback?.playing ? "off" : "polite";
    const move = counted ? _("Move {number}: {words}", { number: moves, words }) : words;
    fill(this.#caption, status === "won" ? _("{move}, and the game is won", { move }) : move);
    this.#onStep?.(index, this.frame, this.board);
  }
}
