import assert from "node:assert/strict";
import { test } from "node:test";

import { formatTime, ordinal } from "../../../../frontend/static/frontend/js/site/format.js";

test("times are cut, never rounded up, and gain hours when they need them", () => {
  assert.deepEqual(
    [-5, 59_999, 60_000, 3_723_000].map((ms) => formatTime(ms)),
    ["0:00", "0:59", "1:00", "1:02:03"],
  );
  assert.equal(formatTime(83_490, { tenths: true }), "1:23.4");
});

test("ranks in the teens end in th", () => {
  assert.equal([1, 2, 3, 4, 11, 12, 21, 113].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 12th 21st 113th");
});
