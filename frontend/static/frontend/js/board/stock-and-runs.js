/** Draws the stock and the finished runs. */
import { element } from "../site/dom.js";
import { _, ngettext } from "../site/language.js";
import { SUIT_NAMES } from "./cards.js";
import { cardElement } from "./deck.js";
import { appear, translate } from "./motion.js";
/** @import { Layout } from "./layout.js" */

const RUN_ARRIVES_MS = 700;

/** @param {HTMLElement} node @param {Record<string, number>} box */
export function setPixels(node, box) {
  for (const [name, pixels] of Object.entries(box)) node.style.setProperty(name, `${pixels}px`);
}

export class StockAndRuns {
  #width;
  #slots;
  #runs;
  #drawn = "";
  /** @type {Layout | undefined} */
  #layout;

  /** @param {HTMLElement} root @param {{width: number, runsToWin: number}} shape @param {boolean} playable */
  constructor(root, { width, runsToWin }, playable) {
    this.#width = width;
    this.stock = playable ? element("button", { type: "button" }) : element("div", { role: "img" });
    this.stock.className = "stock";
    this.#slots = Array.from({ length: runsToWin }, () => element("div", { class: "run-slot" }));
    this.#slots[runsToWin - 1].classList.add("last");
    this.#runs = element("div", { role: "img" }, this.#slots);
    root.append(this.stock, this.#runs);
  }

  /** @param {number} stock */
  dealsIn(stock) {
    return Math.ceil(stock / this.#width);
  }

  /** @param {Layout} layout @param {import("./notation.js").Table} table @param {boolean} animate */
  draw(layout, { stock, runs }, animate) {
    const contents = `${stock} ${runs}`;
    if (contents === this.#drawn && layout === this.#layout) return;
    this.#drawn = contents;
    this.#layout = layout;
    this.#drawStock(layout, stock);
    const names = runs.map((suit) => SUIT_NAMES[suit]).join(", ");
    this.#runs.ariaLabel = [_("{done} of {all} runs complete", { done: runs.length, all: this.#slots.length }), names]
      .filter(Boolean)
      .join(": ");
    this.#slots.forEach((slot, index) => {
      const { x, y } = layout.runAt(index);
      setPixels(slot, { left: x, top: y });
      if (slot.dataset.run === (runs[index] ?? "")) return;
      slot.dataset.run = runs[index] ?? "";
      const kings = runs[index] ? [cardElement(`K${runs[index]}`)] : [];
      slot.replaceChildren(...kings);
      if (animate) kings.forEach((king) => appear(king, RUN_ARRIVES_MS));
    });
  }

  /** @param {Layout} layout @param {number} stock */
  #drawStock(layout, stock) {
    const deals = this.dealsIn(stock);
    const [first, last] = [layout.stockAt(0), layout.stockAt(Math.max(0, deals - 1))];
    const left = Math.min(first.x, last.x);
    setPixels(this.stock, {
      left,
      top: first.y,
      width: layout.cardWidth + Math.abs(first.x - last.x),
      height: layout.cardHeight + last.y - first.y,
    });
    const piles = Array.from({ length: deals }, (_each, index) => {
      const { x, y } = layout.stockAt(index);
      const pile = cardElement(null);
      pile.style.transform = translate({ x: x - left, y: y - first.y });
      return pile;
    });
    piles.at(-1)?.append(element("span", { class: "stock-count" }, deals));
    this.stock.replaceChildren(...piles);
    this.stock.dataset.stock = String(stock);
    this.stock.title = this.stock.ariaLabel = deals
      ? ngettext("Stock: {count} deal left", "Stock: {count} deals left", deals)
      : _("Stock: empty");
  }
}
