import assert from "node:assert/strict";
import { test } from "node:test";

import { Ledger } from "../../../../frontend/static/frontend/js/game/pending-actions.js";
import { Dealer, load } from "./cases.js";

const cases = load("rules");
const { position } = cases.find(({ name }) => name === "spiderette-2 game 1");

function seated(rules) {
  const dealer = new Dealer(position, rules);
  return { dealer, ledger: new Ledger(dealer.state) };
}

test("a player who never waits except for a face ends where the server does", () => {
  let deepest = 0;
  for (const { position, actions, expect } of cases) {
    const dealer = new Dealer(position);
    const ledger = new Ledger(dealer.state);
    const answer = () => assert.ok(ledger.confirm(dealer.act(ledger.pending[0].action)));
    for (const action of actions.slice(0, expect.refused?.index)) {
      for (;;) {
        try {
          ledger.add(action);
          break;
        } catch (refusal) {
          if (!ledger.pending.length) throw refusal;
          answer();
        }
      }
      deepest = Math.max(deepest, ledger.pending.length);
    }
    while (ledger.pending.length) answer();
    assert.deepEqual(ledger.play.table, dealer.play.table);
  }
  assert.ok(deepest > 10);
});

test("faces seen once show at once when the deal is made again", () => {
  const { dealer, ledger } = seated();
  ledger.add("deal");
  assert.match(ledger.play.table.columns[0].up.at(-1), /^\?/);
  const dealt = dealer.act("deal");
  ledger.confirm(dealt);
  ledger.add("undo");
  ledger.add("deal");
  assert.deepEqual(ledger.play.table.columns, dealt.columns);
});

test("one state may acknowledge several actions, and the rest stay in flight", () => {
  const { dealer, ledger } = seated();
  for (const action of ["deal", "deal", "undo"]) ledger.add(action);
  dealer.act("deal");
  assert.ok(ledger.confirm(dealer.act("deal")));
  assert.deepEqual(
    ledger.pending.map(({ seq, action }) => [seq, action]),
    [[3, "undo"]],
  );
});

test("when another tab takes our number, our actions are given up and its table is shown", () => {
  const { dealer, ledger } = seated();
  ledger.add("deal");
  ledger.add("deal");
  assert.equal(ledger.confirm(dealer.act("hint")), false);
  assert.deepEqual([ledger.pending, ledger.play.table], [[], dealer.play.table]);
});

test("a refusal takes back that action and those after it, and no others", () => {
  const { ledger } = seated();
  for (const action of ["deal", "deal", "undo"]) ledger.add(action);
  assert.ok(ledger.withdraw(2));
  assert.deepEqual([ledger.play.moves, ledger.play.table.stock], [1, 17]);
  assert.equal(ledger.withdraw(3), false);
});

test("another tab's move can be undone at once", () => {
  const { dealer, ledger } = seated();
  const start = ledger.play.table;
  ledger.confirm(dealer.act("deal"));
  const once = ledger.play.table;
  ledger.confirm(dealer.act("deal"));
  assert.deepEqual([ledger.check("undo").table, ledger.check("restart").table], [once, start]);
});

test("an undo to a table that this page never saw waits for the server", () => {
  const dealer = new Dealer(position);
  dealer.act("deal");
  const ledger = new Ledger(dealer.act("deal"));
  ledger.add("undo");
  assert.throws(() => ledger.add("deal"), { code: "out_of_step" });
  assert.ok(ledger.confirm(dealer.act("undo")));
  assert.deepEqual(ledger.play.table, dealer.play.table);
});

test("a race's rules are predicted too", () => {
  const { ledger } = seated({ hints: false, clean_play: true });
  ledger.add("deal");
  assert.throws(() => ledger.add("undo"), { code: "clean_play" });
  assert.throws(() => ledger.add("hint"), { code: "hints_off" });
});

test("time running out is said to have cost a move only if it did", () => {
  for (const arrived of [true, false]) {
    const { dealer, ledger } = seated();
    ledger.add("deal");
    const last = arrived ? dealer.act("deal") : dealer.state;
    assert.equal(ledger.confirm({ ...last, seq: last.seq + 1, status: "expired" }), arrived);
    assert.deepEqual(ledger.pending, []);
  }
});
