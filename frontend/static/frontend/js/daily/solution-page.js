/** Shows a past challenge's winning line, and checks its cards against its commitment. */
import { commitmentOf } from "../replay/commitment.js";
import { recordOf } from "../replay/record.js";
import { Stepper } from "../replay/stepper.js";
import { fill, find, pageData } from "../site/dom.js";
import { _ } from "../site/language.js";

/** @type {{position: import("../game/local-game.js").Position, salt: string, line: string[]}} */
const { position, salt, line } = pageData("proof");

new Stepper(find("#line"), recordOf(position, line));

const matches = commitmentOf({ position, salt }).hash === find("#commitment").textContent;
find("#check").classList.add(matches ? "good" : "bad");
fill(
  find("#check"),
  matches ? _("✓ The cards match the fingerprint.") : _("✗ The cards do not match the fingerprint."),
);
