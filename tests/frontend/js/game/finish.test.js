import assert from "node:assert/strict";
import { test } from "node:test";

import { isAllShowing, winningLine } from "../../../../frontend/static/frontend/js/practice/finish.js";
import { Dealer, load } from "./cases.js";

const wins = load("rules").filter(
  ({ expect, actions }) => expect.won && !expect.refused && !actions.some((each) => /undo|restart|hint/.test(each)),
);

test("every line that is offered as a finish wins", () => {
  let offered = 0;
  for (const { name, position, actions } of wins) {
    const dealer = new Dealer(position);
    const showing = actions.findIndex((action) => isAllShowing(dealer.act(action)));
    const line = showing < 0 ? null : winningLine(dealer.play.table);
    if (!line) continue;
    for (const action of line) dealer.act(action);
    assert.equal(dealer.play.status, "won", name);
    offered++;
  }
  assert.ok(offered > 5);
});
