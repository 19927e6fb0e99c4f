/** The notice that offers a way out of a lost table. */
import { find, setText } from "../dom.js";
import { searchForDeadEnd } from "./dead-end.js";

const SLICE_MS = 4;
const WORDS = {
  too_few_cards: "Too few cards remain to fill every column, so the stock cannot be dealt.",
  no_move_helps: "No move helps: the stock is empty, and nothing can turn a card or finish a run.",
};

export class DeadEndNotice {
  #notice = find("#dead-end");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #announce;

  /** @param {(text: string) => void} announce */
  constructor(announce) {
    this.#announce = announce;
  }

  /** Judge a table in the background; null just hides the notice. @param {import("../notation.js").Table | null} table */
  consider(table) {
    clearTimeout(this.#timer);
    this.#notice.hidden = true;
    if (!table) return;
    const search = searchForDeadEnd(table);
    const work = () => {
      const until = performance.now() + SLICE_MS;
      let step = search.next();
      while (!step.done && performance.now() < until) step = search.next();
      if (!step.done) this.#timer = setTimeout(work, SLICE_MS);
      else if (step.value) {
        setText(find("p", this.#notice), WORDS[step.value]);
        this.#notice.hidden = false;
        this.#announce(`${WORDS[step.value]} You can undo, restart or resign.`);
      }
    };
    this.#timer = setTimeout(work, 300);
  }
}
