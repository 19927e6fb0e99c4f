import assert from "node:assert/strict";
import { test } from "node:test";

import { recordOf } from "../../../../frontend/static/frontend/js/replay/record.js";
import * as findings from "../../../../frontend/static/frontend/js/review/findings.js";
import { load } from "../game/cases.js";

const { position } = load("rules").find(({ name }) => name === "spiderette-2 game 1");
const { frames } = recordOf(position, ["hint", "free-hint", "deal", "assist", "deal", "resign"]);
const moment = { seq: 4, played: "deal", lost_by: 5, line: ["1-2"], undone: false, blind: null, odds: null };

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
  const headline = (changes) => findings.verdictOf({ timeline: [], moments: [{ ...moment, ...changes }] }, frames)[0];
  assert.equal(headline({}), "Move 2 lost the game");
  assert.equal(headline({ seq: 2 }), "Lost between moves 1 and 2");
  assert.equal(headline({ lost_by: null }), "Winnable until move 2 at least");
  assert.equal(findings.mistakeTitle(moment, frames), "Move 2");
});

test("a move is called better only where the shuffles show it", () => {
  const words = (blind, played_wins) => {
    const judged = { ...moment, blind, odds: { shuffles: 40, played_wins, better_wins: 27 } };
    return [findings.adviceLabel(judged), ...findings.guessOf(judged)].join(" ");
  };
  assert.doesNotMatch(words(true, 27), /better/i);
  assert.match(words(false, 3), /^Better/);
});
