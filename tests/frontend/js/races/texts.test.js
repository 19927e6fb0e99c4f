import assert from "node:assert/strict";
import { test } from "node:test";

import * as texts from "../../../../frontend/static/frontend/js/races/texts.js";

/** A race of ann, who is the viewer and the host, and bob. */
function race(fields = {}, ann = {}, bob = {}) {
  const standing = { player_kind: "account", status: "playing", accepted: true, connected: true, rating_change: null };
  return {
    ...{ phase: "racing", kind: "private", mode: "spider-1", time_limit: 600, host: "ann", you: 1 },
    ...{ countdown_in_ms: null, remaining_ms: 300_000, quiet_ends_in_ms: null, rematch_asked_by: [] },
    standings: [
      { ...standing, player: "ann", display_name: "ann", seat: 1, rank: 1, ...ann },
      { ...standing, player: "bob", display_name: "bob", seat: 2, rank: 2, ...bob },
    ],
    ...fields,
  };
}

test("no text calls the viewer by name", () => {
  const races = [
    race({ phase: "lobby" }),
    race({}, { status: "won" }),
    race({ phase: "finished", rematch_asked_by: ["ann", "bob"] }, { status: "won" }),
    race({}, {}, { player: "ann", display_name: "ann", player_kind: "ghost", status: "won" }),
    race({ phase: "finished" }, { rank: 2 }, { rank: 1, player: "ann", display_name: "ann", player_kind: "ghost" }),
  ];
  const tied = race({ phase: "finished" }, {}, { rank: 1 });
  tied.standings.push({ player: "cat", display_name: "cat", seat: 3, rank: 3 });
  for (const each of [...races, tied]) {
    const said = [texts.heading, texts.summary, texts.namesOf, texts.rematchRequests, texts.recordedRival];
    for (const text of said.map((say) => say(each))) {
      assert.doesNotMatch(text, /\bann\b/);
    }
  }
  assert.equal(texts.heading(tied), "You and bob share first place");
  assert.equal(texts.queueText([race()]), "You are waiting, with bob.");
  assert.equal(texts.queueText([race({ you: null })]), "ann and bob are waiting.");
});

test("the headline is the place, however the game ended", () => {
  const resigned = { status: "resigned" };
  assert.equal(texts.placeText(race({ phase: "finished" }, resigned)), "You came 1st of 2");
  assert.equal(texts.placeText(race({}, resigned)), "You are 1st of 2 so far");
  assert.equal(texts.placeText(race({}, { status: "won" })), "You came 1st of 2");
  assert.equal(texts.placeText(race({ phase: "finished" }, resigned, { rank: 1 })), "You came joint 1st of 2");
  assert.equal(texts.placeText(race({}, { ...resigned, voided: true })), "Your result was voided");
});

test("a race is called rated only to someone whom it can rate", () => {
  const term = (...details) =>
    texts
      .terms(race(...details))
      .split(" · ")
      .at(-1);
  const lobby = { phase: "lobby", rated: true };
  assert.equal(term(lobby), "rated");
  assert.equal(term(lobby, { player_kind: "guest" }), "unrated for you");
  assert.equal(term(lobby, { accepted: false }), "unrated for you");
  assert.equal(term({ rated: true }), "unrated for you");
  assert.equal(term({ ...lobby, you: null }), "rated for accounts");
});

test("the clock counts to whichever ending is nearer", () => {
  assert.equal(texts.clockText(race({ quiet_ends_in_ms: 30_000 }), 5000), "The race ends in 0:25.");
  assert.equal(
    texts.clockText(race({ quiet_ends_in_ms: 30_000, remaining_ms: 9000 }), 0),
    "It closes in 0:09 at the latest.",
  );
});
