import assert from "node:assert/strict";
import { test } from "node:test";

import { bestPlace, dropTarget, movesFrom } from "../../../../frontend/static/frontend/js/game/move-targets.js";
import { composed } from "./cases.js";

const tapped = (...piles) => bestPlace(composed(piles), 0, 1)?.target;

test("a tap prefers the same suit, then any suit, then an empty column", () => {
  assert.equal(tapped("1/7H", "", "8S", "8H"), 3);
  assert.equal(tapped("1/7H", "", "8S", "9H"), 2);
  assert.equal(tapped("1/7H", "", "9S", "9H"), 1);
  assert.equal(tapped("1/7H", "2S", "9S", "9H"), undefined);
});

test("of two places in suit, a tap takes the longer run", () => {
  assert.equal(tapped("7H", "8H", "9H 8H"), 2);
});

test("a tap does not spend a move on swapping one empty column for another", () => {
  assert.equal(tapped("7H", ""), undefined);
});

test("tapping again goes on to the next equal place", () => {
  assert.equal(bestPlace(composed(["8S", "8C 7H", "8D"]), 1, 1).target, 2);
  assert.equal(bestPlace(composed(["8S", "8C", "8D 7H"]), 2, 1).target, 0);
});

test("a drop takes a column that it only overlaps, but not from afar or from home", () => {
  const moves = movesFrom(composed(["7H", "8S", "2S", "2S", "8D"]), 0, 1);
  const targets = [0.3, 0.5, 1.8, 2.5, 3.2].map((position) => dropTarget(moves, 0, position)?.target);
  assert.deepEqual(targets, [undefined, 1, 1, undefined, 4]);
});
