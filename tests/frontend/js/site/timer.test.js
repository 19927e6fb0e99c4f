import assert from "node:assert/strict";
import { mock, test } from "node:test";

const clocks = { steady: 0, wall: 1e12 };
globalThis.document = new EventTarget();
mock.method(performance, "now", () => clocks.steady);
mock.method(Date, "now", () => clocks.wall);
const { countDown, now } = await import("../../../../frontend/static/frontend/js/site/timer.js");

function pass(steady, wall = steady) {
  clocks.steady += steady;
  clocks.wall += wall;
}

test("time includes sleep, and ignores a clock that is set back", () => {
  const start = now();
  pass(500);
  pass(0, 60_000);
  assert.equal(now() - start, 60_500);
  pass(100, -3_600_000);
  assert.equal(now() - start, 60_600);
});

test("a countdown is right as soon as its tab is seen again, and ends once", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const shown = [];
  countDown(90_500, (left) => shown.push(left));
  pass(501);
  t.mock.timers.tick(501);
  for (const sleep of [60_000, 60_000, 60_000]) {
    pass(0, sleep);
    globalThis.document.dispatchEvent(new Event("visibilitychange"));
  }
  t.mock.timers.tick(5000);
  assert.deepEqual(shown, [90_500, 89_999, 29_999, 0]);
});
