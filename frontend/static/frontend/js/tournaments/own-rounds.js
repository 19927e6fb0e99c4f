/** Lists the rounds, and in an open tournament offers each one's game. */
import { badge, element } from "../site/dom.js";
import { ENDINGS, modeLabel } from "../site/format.js";
import { redraw } from "../site/live-markup.js";
import { urls } from "../site/urls.js";
import { isInRound } from "./tournament.js";
import { _ } from "../site/language.js";
/** @import { OwnGame, Tournament } from "./tournament.js" */

/** The first round that the viewer can still play in an open tournament. @param {Tournament} tournament @param {OwnGame[]} games */
export function nextToPlay(tournament, games) {
  return tournament.modes.map((_each, index) => index + 1).find((number) => canPlay(tournament, games, number));
}

/** @param {Tournament} tournament @param {OwnGame[]} games @param {number} number */
function canPlay({ format, phase, part }, games, number) {
  const done = games.some(({ round, status }) => round === number && status in ENDINGS);
  return format === "open" && phase === "playing" && part === "in" && !done;
}

/** @param {HTMLElement} root @param {Tournament} tournament @param {OwnGame[]} games */
export function drawRounds(root, tournament, games) {
  const items = tournament.modes.map((mode, index) => {
    const about = element("span", {}, element("span", { class: "muted number" }, `${index + 1}. `), modeLabel(mode));
    return element("li", { class: "cluster spread" }, about, offer(tournament, games, index + 1));
  });
  redraw(root, element("ol", { class: "tournament-rounds" }, ...items));
}

/** @param {Tournament} tournament @param {OwnGame[]} games @param {number} number */
function offer(tournament, games, number) {
  const own = games.find(({ round }) => round === number);
  if (canPlay(tournament, games, number)) {
    const [label, about] = own
      ? [_("Resume"), _("Resume round {number}", { number })]
      : [_("Play"), _("Play round {number}", { number })];
    const wiring = { "data-tournament-action": "attempt", "data-round": String(number), "aria-label": about };
    return element("button", { class: "button small", type: "button", ...wiring }, label);
  }
  if (own && own.status in ENDINGS && tournament.format === "open") {
    return element("a", { class: "small", href: urls.game(own.game) }, ENDINGS[own.status]);
  }
  return isInRound(tournament) && tournament.round === number ? badge(_("Now"), "good") : element("span");
}
