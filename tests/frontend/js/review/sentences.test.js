import assert from "node:assert/strict";
import { test } from "node:test";

import { recordOf } from "../../../../frontend/static/frontend/js/replay/record.js";
import { hindsightOf } from "../../../../frontend/static/frontend/js/review/hindsight.js";
import { figuresOf, headlineOf } from "../../../../frontend/static/frontend/js/review/summary.js";
import { load } from "../game/cases.js";

const { position } = load("rules").find(({ name }) => name === "spiderette-2 game 1");
const { frames } = recordOf(position, ["hint", "free-hint", "deal", "assist", "deal", "resign"]);
const moment = { seq: 4, played: "deal", lost_by: 5, line: ["1-2"], undone: false, blind: null };

test("a free hint and a question to the solver cost no point and take no move's number", () => {
  assert.deepEqual(
    frames.map(({ score }) => score),
    [500, 490, 490, 489, 489, 488, 488],
  );
  assert.deepEqual(
    frames.map(({ counted, moves }) => counted && moves),
    [false, false, false, 1, false, 2, false],
  );
});

test("a review numbers moves as the Moves counter does", () => {
  const words = (changes) => hindsightOf({ timeline: [], moments: [{ ...moment, ...changes }] }, frames);
  assert.match(words({}), /before move 2, and not after it/);
  assert.match(words({ seq: 2 }), /between moves 1 and 2/);
  assert.match(words({ lost_by: null }), /before move 2\. The solver/);
});

test("the rounded figures still add up", () => {
  const { start, luck, cost, end } = figuresOf({ chances: [{ chance: 0.794 }], luck: -0.397, cost: 0.397 });
  assert.deepEqual([start, luck, cost, end], ["79%", "−39%", "−40%", "0%"]);
});

test("the first sentence blames whichever did more harm, the cards or a decision", () => {
  const chances = [{ chance: 0.6 }, { seq: 3, chance: 0.2, luck: -0.4 }, { seq: 6, chance: 0 }];
  const words = (cost, played = "deal") =>
    headlineOf({ chances, luck: cost - 0.6, cost, decisions: [{ seq: 4, before: 0.6, cost, played }] }, frames);
  assert.match(words(0.17), /^Bad luck .* move 1 took the chance from 60% to 20%/);
  assert.match(words(0.45), /^Move 2 .* from 60% to 15%/);
  assert.match(words(0.45, "resign"), /given up with a 60% chance/);
});
