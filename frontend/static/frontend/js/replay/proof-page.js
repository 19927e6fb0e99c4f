/** Checks a deal against its commitment, and shows the line that wins it. */
import { Refusal } from "../game/rules.js";
import { copy } from "../site/copy.js";
import { fill, find, pageData } from "../site/dom.js";
import { _, ngettext } from "../site/language.js";
import { animationScale } from "../site/preferences.js";
import { commitmentOf } from "./commitment.js";
import { recordOf } from "./record.js";
import { Stepper } from "./stepper.js";

const SHORTEST_NOTE = 8;

/** @type {{position: import("../game/local-game.js").Position, salt: string, line: string[] | null}} */
const { position, salt, line } = pageData("proof");

/** @param {string} id @param {boolean} passed @param {string} ifSo @param {string} ifNot */
function report(id, passed, ifSo, ifNot) {
  find(id).classList.add(passed ? "good" : "bad");
  fill(find(id), passed ? `✓ ${ifSo}` : `✗ ${ifNot}`);
}

/** Replays actions on the deal. Returns null if the rules refuse one. @param {Parameters<typeof recordOf>[1]} log */
function played(log) {
  try {
    return recordOf(position, log);
  } catch (error) {
    if (error instanceof Refusal || error instanceof TypeError) return null;
    throw error;
  }
}

const fits = played(pageData("log")) !== null;
report("#check-log", fits, _("Every move of the game fits this deal."), _("The game's moves do not fit this deal."));

const solution = played(line ?? []);
const stepper = new Stepper(find("#line"), solution ?? recordOf(position, []));
if (line) {
  const wins = solution?.frames.at(-1)?.status === "won";
  report(
    "#check-line",
    wins,
    ngettext(
      "The deal can be won: the solution takes {count} move.",
      "The deal can be won: the solution takes {count} moves.",
      line.length,
    ),
    _("The stored solution does not win this deal."),
  );
  if (animationScale()) stepper.playback?.play();
}

const { text, hash } = commitmentOf({ position, salt });
const command = `printf %s '${text}' | sha256sum`;
fill(find("#command"), command);
find("#copy-command").addEventListener("click", () => copy(command, _("Command copied.")));

fill(find("#hash"), hash);
const matches = hash === find("#commitment").textContent;
report("#check-hash", matches, _("The cards match the fingerprint."), _("The cards do not match the fingerprint."));

find("#noted").addEventListener("input", ({ target }) => {
  const noted = /** @type {HTMLInputElement} */ (target).value.trim().toLowerCase();
  const verdict = hash.startsWith(noted)
    ? _("✓ That is this deal's fingerprint.")
    : _("✗ That is not this deal's fingerprint.");
  fill(find("#noted-verdict"), noted.length < SHORTEST_NOTE ? "" : verdict);
});
