/** Draws the strip that shows where a game was winnable, lost or unknown. */
import { element } from "../site/dom.js";
import { _ } from "../site/language.js";
/** @import { Verdict } from "./polling.js" */

const VERDICTS = { winnable: _("winnable"), lost: _("lost"), unknown: _("unknown") };

export class Timeline {
  #root;
  #frames;
  #cursor = element("span", { class: "timeline-cursor" });

  /** @param {HTMLElement} root @param {import("./hindsight.js").Frames} frames @param {(seq: number) => void} onPick */
  constructor(root, frames, onPick) {
    this.#root = root;
    this.#frames = frames;
    /** @param {PointerEvent} event */
    const pick = ({ clientX, buttons }) => {
      const { left, width } = root.getBoundingClientRect();
      if (buttons === 1) onPick(Math.floor(((clientX - left) / width) * frames.length));
    };
    root.addEventListener("pointerdown", (event) => {
      root.setPointerCapture(event.pointerId);
      pick(event);
    });
    root.addEventListener("pointermove", (event) => root.hasPointerCapture(event.pointerId) && pick(event));
    this.show([]);
  }

  /** @param {Verdict[]} verdicts One for each table, or none while nothing is known. */
  show(verdicts) {
    /** @type {{verdict: Verdict, from: number, to: number}[]} */
    const stretches = [];
    for (let seq = 0; seq < this.#frames.length; seq++) {
      const [verdict, last] = [verdicts[seq] ?? "unknown", stretches.at(-1)];
      if (last?.verdict === verdict) last.to = seq;
      else stretches.push({ verdict, from: seq, to: seq });
    }
    const words = stretches.map(({ verdict, from, to }) => {
      const [first, last] = [this.#frames[from].moves, this.#frames[to].moves];
      return `${VERDICTS[verdict]} ${last > first ? _("{first} to {last}", { first, last }) : first}`;
    });
    const bars = stretches.map(({ verdict, from, to }, index) => {
      const bar = element("span", { "data-verdict": verdict, title: words[index] });
      bar.style.flexGrow = String(to - from + 1);
      return bar;
    });
    this.#root.replaceChildren(...bars, this.#cursor);
    this.#root.ariaLabel = _("Timeline by move: {stretches}", { stretches: words.join(", ") });
  }

  /** @param {number} seq */
  point(seq) {
    this.#cursor.style.left = `${(100 * (seq + 0.5)) / this.#frames.length}%`;
  }
}
