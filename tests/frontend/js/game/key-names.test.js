import assert from "node:assert/strict";
import { test } from "node:test";

import { keyName } from "../../../../frontend/static/frontend/js/game/key-names.js";

/** Each key as its character, its place, and the name that it should get. */
const LAYOUTS = {
  QWERTY: ["d KeyD d", "Z KeyZ z", "? Slash ?", "Escape Escape escape"],
  Russian: ["в KeyD d", "я KeyZ z", "Р KeyH h", "? Digit7 ?"],
  Greek: ["δ KeyD d", "ζ KeyZ z", "; KeyQ q"],
  Arabic: ["ي KeyD d", "ئ KeyZ z", "؟ Slash ?"],
  Hindi: ["् KeyD d"],
  AZERTY: ["z KeyW z", "w KeyZ w", "q KeyA q", "a KeyQ a", "? KeyM ?"],
  Dvorak: ["d KeyH d", "e KeyD e", "; KeyZ ;", "' KeyQ '"],
  "a Latin layout's other characters": ["é KeyZ é", "¶ KeyR ¶"],
};

for (const [layout, keys] of Object.entries(LAYOUTS)) {
  test(`keys are named rightly under ${layout}`, () => {
    for (const [key, code, name] of keys.map((each) => each.split(" "))) assert.equal(keyName({ key, code }), name);
  });
}
