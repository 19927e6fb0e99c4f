/** Plays a game in the browser alone, with no server. */
import { predict } from "./rules.js";

/** @typedef {{mode: string, columns: {down: string[], up: string[]}[], stock: string[]}} Position A whole deal, as the API writes it. */

/** A source for `mountTable`. To add rules of your own, extend it and override `check`. */
export class LocalGame extends EventTarget {
  /** The cards that are not showing at the start, under the names by which the rules ask for them. @type {Map<string, string>} */
  #faces = new Map();

  /** @param {Position} position @param {string[]} [runs] The suits of the runs that have already left the table. */
  constructor({ mode, columns, stock }, runs = []) {
    super();
    columns.forEach(({ down }, column) => down.forEach((card, depth) => this.#faces.set(`?c${column}.${depth}`, card)));
    stock.forEach((card, index) => this.#faces.set(`?s${stock.length - index}`, card));
    const table = { columns: columns.map(({ down, up }) => ({ hidden: down.length, up })), stock: stock.length, runs };
    const rules = { hints: true, clean_play: false };
    this.mode = mode;
    /** @type {import("./rules.js").Play} */
    this.play = { table, start: table, trail: [], undos: 0, moves: 0, hints: 0, status: "playing", rules };
  }

  /** Returns the game as an action would leave it, or throws a `Refusal`. @param {string} action */
  check(action) {
    return predict(this.play, action, this.#faces);
  }

  /** @param {string} action */
  act(action) {
    this.play = this.check(action);
    this.dispatchEvent(new Event("change"));
  }
}
