import assert from "node:assert/strict";
import { test } from "node:test";

import { deadEndOf } from "../../../../frontend/static/frontend/js/game/dead-end.js";
import { Dealer, composed, load, tableOf } from "./cases.js";

test("no table on the way to a known win is called a dead end", () => {
  const wins = load("rules").filter(({ expect }) => expect.won && !expect.refused);
  assert.ok(wins.length > 5);
  for (const { name, position, actions } of wins) {
    if (actions.includes("undo") || actions.includes("restart")) continue;
    const dealer = new Dealer(position);
    for (const action of actions) assert.equal(deadEndOf(dealer.act(action)), null, `${name}, ${action}`);
  }
});

test("no position known to be winnable is called a dead end", () => {
  for (const { name, position, verdict: known } of load("verdicts")) {
    if (known === "winnable") assert.equal(deadEndOf(tableOf(position)), null, name);
  }
});

test("moves that only go back and forth are no help", () => {
  assert.equal(deadEndOf(composed(["2/9S 8H", "1/9D", "1/KS", "KH", "3/AS", "4S", "4H"])), "no_move_helps");
});

test("a card that turns only after several moves is found", () => {
  const table = composed(["2/5S 9H 8S", "1/KS TD", "1/KS 9D", "1/KH 6D", "KH", "KD", "KC"]);
  assert.equal(deadEndOf(table), null);
  table.columns[3].up = ["KH", "AD"];
  assert.equal(deadEndOf(table), "no_move_helps");
});

test("a search that runs out of room says nothing", () => {
  assert.equal(deadEndOf(composed(["2/9S 8H", "1/9D", "1/KS", "KH", "3/AS", "4S", "4H"]), 1), null);
});

test("a stock that can be dealt is a way on, and one that cannot is named as the cause", () => {
  assert.equal(deadEndOf(composed(["KS QS JS TS 9S 8S 7S", "", "", "", "", "", ""], 3)), null);
  assert.equal(deadEndOf(composed(["KS QS JS TS 9S 8S", "", "", "", "", "", ""], 3)), "too_few_cards");
});

test("nothing is said while a face is still on its way", () => {
  assert.equal(deadEndOf(composed(["?c0.0", "KS", "KS", "KS", "KH", "KH", "KH"])), null);
});
