/** Shows a notice when the game is at a dead end. */
import { fill, find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { deadEndOf } from "./dead-end.js";
import { announce } from "./narration.js";

/** A player who moves on sooner than this is not stuck. */
const PAUSE_MS = 400;
const MESSAGES = {
  too_few_cards: _("Too few cards remain to fill every column, so the stock cannot be dealt."),
  no_move_helps: _("No move helps: the stock is empty, and nothing can turn a card or finish a run."),
};

export class DeadEndNotice {
  #notice = find("#dead-end");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Worker | undefined} */
  #worker;
  #searching = false;

  /**
   * Looks for a dead end in the background, and shows the notice if there is one. Null only hides the notice.
   * @param {import("../board/notation.js").Table | null} table
   */
  consider(table) {
    clearTimeout(this.#timer);
    this.#notice.hidden = true;
    if (this.#searching) this.#endWorker();
    // While there is a stock, the answer needs no search.
    if (table)
      this.#timer = setTimeout(() => (table.stock ? this.#show(deadEndOf(table)) : this.#search(table)), PAUSE_MS);
  }

  stop() {
    this.consider(null);
    this.#endWorker();
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#searching = false;
  }

  /** @param {import("../board/notation.js").Table} table */
  #search(table) {
    const worker = (this.#worker ??= new Worker(new URL("../game/dead-end-worker.js", import.meta.url), {
      type: "module",
    }));
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      this.#searching = false;
      this.#show(data);
    };
    this.#searching = true;
    worker.postMessage(table);
  }

  /** @param {import("./dead-end.js").DeadEnd | null} deadEnd */
  #show(deadEnd) {
    if (!deadEnd) return;
    fill(find("p", this.#notice), MESSAGES[deadEnd]);
    this.#notice.hidden = false;
    announce(`${MESSAGES[deadEnd]} ${_("You can undo, restart or resign.")}`);
  }
}
