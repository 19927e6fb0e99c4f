import assert from "node:assert/strict";
import { test } from "node:test";

import { PendingActions } from "../../../../frontend/static/frontend/js/game/pending-actions.js";
import { legalMoves, predict, scoreOf } from "../../../../frontend/static/frontend/js/game/rules.js";
import { writeMove } from "../../../../frontend/static/frontend/js/board/notation.js";
import { Dealer, begin, everyFace, load, tableOf } from "./cases.js";

for (const { name, position, actions, expect } of load("rules")) {
  test(`given every face, the prediction is the known answer: ${name}`, () => {
    const faces = everyFace(position);
    let play = begin(position);
    for (const action of actions.slice(0, expect.refused?.index)) play = predict(play, action, faces);
    if (expect.refused) {
      assert.throws(() => predict(play, actions[expect.refused.index], faces), { code: expect.refused.code });
    }
    assert.deepEqual({ ...play.table, runs: play.table.runs.toSorted().reverse() }, tableOf(expect.position));
    assert.deepEqual([play.moves, scoreOf(play), play.status === "won"], [expect.moves, expect.score, expect.won]);
    assert.deepEqual(
      legalMoves(play.table).map(writeMove).sort(),
      expect.legal.filter((action) => action !== "deal"),
    );
  });

  test(`given only what is visible, the prediction is never rolled back: ${name}`, () => {
    const dealer = new Dealer(position);
    const queue = new PendingActions(dealer.state);
    for (const action of actions.slice(0, expect.refused?.index)) {
      queue.add(action);
      assert.ok(queue.confirm(dealer.act(action)), action);
      assert.deepEqual(queue.play.table, dealer.play.table);
      assert.deepEqual(queue.play.trail, dealer.play.trail);
    }
  });
}
