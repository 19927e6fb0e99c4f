/** Opens the game of a game's own page. */
import { pageData } from "../site/dom.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { onState } from "./events.js";
import { openGame } from "./screen.js";

const initial = pageData("game-state");
const screen = openGame(initial);

// Each kind of game has a page of its own, and a login can turn an attempt into practice.
onState(({ kind }) => {
  if (kind === initial.kind) return;
  screen.close();
  history.replaceState({ becamePractice: kind === "practice" }, "");
  location.reload();
});
if (history.state?.becamePractice) {
  history.replaceState(null, "");
  toast(_("This game now counts as practice. Your account's own attempt is the ranked one."));
}
