import assert from "node:assert/strict";
import { test } from "node:test";

import { PendingActions } from "../../../../frontend/static/frontend/js/game/pending-actions.js";
import { Dealer, load } from "./cases.js";

const cases = load("rules");
const { position } = cases.find(({ name }) => name === "spiderette-2 game 1");

function seated(rules) {
  const dealer = new Dealer(position, rules);
  return { dealer, queue: new PendingActions(dealer.state) };
}

test("a player who never waits except for a face ends where the server does", () => {
  let deepest = 0;
  for (const { position, actions, expect } of cases) {
    const dealer = new Dealer(position);
    const queue = new PendingActions(dealer.state);
    const answer = () => assert.ok(queue.confirm(dealer.act(queue.pending[0].action)));
    for (const action of actions.slice(0, expect.refused?.index)) {
      for (;;) {
        try {
          queue.add(action);
          break;
        } catch (refusal) {
          if (!queue.pending.length) throw refusal;
          answer();
        }
      }
      deepest = Math.max(deepest, queue.pending.length);
    }
    while (queue.pending.length) answer();
    assert.deepEqual(queue.play.table, dealer.play.table);
  }
  assert.ok(deepest > 10);
});

test("faces seen once show at once when the deal is made again", () => {
  const { dealer, queue } = seated();
  queue.add("deal");
  assert.match(queue.play.table.columns[0].up.at(-1), /^\?/);
  const dealt = dealer.act("deal");
  queue.confirm(dealt);
  queue.add("undo");
  queue.add("deal");
  assert.deepEqual(queue.play.table.columns, dealt.columns);
});

test("one state may acknowledge several actions, and the rest stay in flight", () => {
  const { dealer, queue } = seated();
  for (const action of ["deal", "deal", "undo"]) queue.add(action);
  dealer.act("deal");
  assert.ok(queue.confirm(dealer.act("deal")));
  assert.deepEqual(
    queue.pending.map(({ seq, action }) => [seq, action]),
    [[3, "undo"]],
  );
});

test("when another tab takes our number, our actions are given up and its table is shown", () => {
  const { dealer, queue } = seated();
  queue.confirm(dealer.act("deal"));
  queue.add("deal");
  queue.add("deal");
  assert.equal(queue.confirm(dealer.act("undo")), false);
  assert.deepEqual([queue.pending, queue.play.table], [[], dealer.play.table]);
});

test("an entry that leaves the table alone, such as a question to the solver, only renumbers our actions", () => {
  const { dealer, queue } = seated();
  for (const action of ["deal", "deal", "undo"]) queue.add(action);
  assert.ok(queue.confirm({ ...dealer.act("deal"), seq: 2 }));
  assert.deepEqual(
    queue.pending.map(({ seq, action }) => `${seq} ${action}`),
    ["3 deal", "4 undo"],
  );
});

test("a hint costs what the server says, and a free one loses no move behind it", () => {
  const { dealer, queue } = seated();
  queue.add("hint");
  queue.add("deal");
  assert.equal(queue.play.hints, 0);
  assert.ok(queue.confirm({ ...dealer.state, seq: 1 }));
  assert.deepEqual([queue.actions, queue.play.hints], [["deal"], 0]);
});

test("a stored queue goes on from wherever the server got to", () => {
  const actions = ["undo", "deal", "deal", "undo"];
  for (let arrived = 0; arrived <= actions.length; arrived++) {
    const { dealer, queue } = seated();
    queue.confirm(dealer.act("deal"));
    for (const action of actions) queue.add(action);
    const restored = PendingActions.from(JSON.parse(JSON.stringify(queue.snapshot)));
    assert.deepEqual(restored.play.table, queue.play.table);
    for (const action of actions.slice(0, arrived)) dealer.act(action);
    assert.ok(restored.confirm(dealer.state));
    assert.deepEqual(restored.actions, actions.slice(arrived));
  }
});

test("a refusal takes back that action and those after it, and no others", () => {
  const { queue } = seated();
  for (const action of ["deal", "deal", "undo"]) queue.add(action);
  assert.ok(queue.withdraw(2));
  assert.deepEqual([queue.play.moves, queue.play.table.stock], [1, 17]);
  assert.equal(queue.withdraw(3), false);
});

test("another tab's move can be undone at once", () => {
  const { dealer, queue } = seated();
  const start = queue.play.table;
  queue.confirm(dealer.act("deal"));
  const once = queue.play.table;
  queue.confirm(dealer.act("deal"));
  assert.deepEqual([queue.check("undo").table, queue.check("restart").table], [once, start]);
});

test("an undo to a table that this page never saw waits for the server", () => {
  const dealer = new Dealer(position);
  dealer.act("deal");
  const queue = new PendingActions(dealer.act("deal"));
  queue.add("undo");
  assert.throws(() => queue.add("deal"), { code: "out_of_step" });
  assert.ok(queue.confirm(dealer.act("undo")));
  assert.deepEqual(queue.play.table, dealer.play.table);
});

test("a race's rules are predicted too", () => {
  const { queue } = seated({ hints: false, clean_play: true });
  queue.add("deal");
  assert.throws(() => queue.add("undo"), { code: "clean_play" });
  assert.throws(() => queue.add("hint"), { code: "hints_off" });
});

test("time running out is said to have cost a move only if it did", () => {
  for (const arrived of [true, false]) {
    const { dealer, queue } = seated();
    queue.add("deal");
    const last = arrived ? dealer.act("deal") : dealer.state;
    assert.equal(queue.confirm({ ...last, seq: last.seq + 1, status: "expired" }), arrived);
    assert.deepEqual(queue.pending, []);
  }
});

test("undo never leads back to the empty table of a pause", () => {
  const dealer = new Dealer(position);
  const queue = new PendingActions({ ...dealer.state, columns: [], paused: true });
  queue.confirm(dealer.act("deal"));
  queue.add("undo");
  assert.ok(queue.confirm(dealer.act("undo")));
  assert.deepEqual(queue.play.table, dealer.play.table);
});
