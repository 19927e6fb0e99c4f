/** The shared cases, and a stand-in for the server that knows every card. */
import { readFileSync } from "node:fs";

import { predict } from "../../../../frontend/static/frontend/js/game/rules.js";

export function load(name) {
  const text = readFileSync(new URL(`../../../cases/${name}.jsonl`, import.meta.url), "utf8");
  return text.trim().split("\n").map(JSON.parse);
}

export function tableOf({ mode, columns, stock }) {
  const cards = columns.flatMap(({ down, up }) => [...down, ...up]).concat(stock);
  const suits = "SHDC".slice(0, Number(mode.at(-1)));
  const each = (mode.startsWith("spiderette") ? 4 : 8) / suits.length;
  const runs = [...suits].flatMap((suit) =>
    Array(each - cards.filter((card) => card === `K${suit}`).length).fill(suit),
  );
  return { columns: columns.map(({ down, up }) => ({ hidden: down.length, up })), stock: stock.length, runs };
}

/** A table from piles like "2/9D 8D", where 2 cards are face down. */
export function composed(piles, stock = 0) {
  const columns = piles.map((pile) => {
    const [up, hidden] = pile.split("/").reverse();
    return { hidden: Number(hidden ?? 0), up: up.split(" ").filter(Boolean) };
  });
  return { columns, stock, runs: [] };
}

export function everyFace({ columns, stock }) {
  return new Map([
    ...columns.flatMap(({ down }, index) => down.map((card, depth) => [`?c${index}.${depth}`, card])),
    ...stock.map((card, index) => [`?s${stock.length - index}`, card]),
  ]);
}

export function begin(position, rules = { hints: true, clean_play: false }) {
  const table = tableOf(position);
  return { table, trail: [], start: table, undos: 0, moves: 0, hints: 0, status: "playing", rules };
}

export class Dealer {
  seq = 0;

  constructor(position, rules) {
    this.faces = everyFace(position);
    this.play = begin(position, rules);
  }

  get state() {
    const { table, undos, moves, hints, status, rules } = this.play;
    return { ...table, seq: this.seq, undos, moves, hints, status, rules };
  }

  act(action) {
    this.play = predict(this.play, action, this.faces);
    this.seq++;
    return this.state;
  }
}
