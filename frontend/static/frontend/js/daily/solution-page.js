/** Shows a past challenge's winning line, and checks its cards against its commitment. */
import { cardsOf, recordOf } from "../replay/record.js";
import { sha256 } from "../replay/sha256.js";
import { Stepper } from "../replay/stepper.js";
import { find, pageData } from "../site/dom.js";
import { _ } from "../site/language.js";
import { fill } from "../site/render.js";

/** @type {{position: import("../game/local-game.js").Position, salt: string, line: string[]}} */
const { position, salt, line } = pageData("proof");

new Stepper(find("#line"), recordOf(position, line));

const matches = (await sha256(`${salt}:${cardsOf(position).join(" ")}`)) === find("#commitment").textContent;
find("#check").classList.add(matches ? "good" : "bad");
fill(find("#check"), matches ? _("✓ The cards match the commitment.") : _("✗ The cards do not match the commitment."));
