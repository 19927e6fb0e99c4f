/** Lists the rounds, and in an open tournament offers each one's game and shows its running clock. */
import { badge, element, fill } from "../site/dom.js";
import { ENDINGS, formatTimeLeft, modeLabel } from "../site/format.js";
import { _ } from "../site/language.js";
import { now } from "../site/timer.js";
import { urls } from "../site/urls.js";
import { isFinal, isInRound, isOver } from "./tournament.js";
/** @import { OwnGame, Tournament } from "./tournament.js" */

/** The viewer's games in an open tournament. Each one's clock runs on while they are away from its table. */
export class OwnGames {
  /** The games by round, in the order in which they were started. @type {Map<number, OwnGame & {heardAt: number}>} */
  #games = new Map();

  /** Adds a game, or takes the server's latest word on it. @param {OwnGame} game */
  note(game) {
    this.#games.set(game.round, { ...game, heardAt: now() });
  }

  /** Returns the games as they stand now. @returns {OwnGame[]} */
  all() {
    return [...this.#games.values()].map(({ heardAt, ...game }) => {
      if (game.status in ENDINGS || game.remaining_ms === null) return { ...game, remaining_ms: null };
      const left = game.remaining_ms - (now() - heardAt);
      return left > 0 ? { ...game, remaining_ms: left } : { ...game, status: "expired", remaining_ms: null };
    });
  }

  /** @param {string} id */
  withId(id) {
    return this.all().find(({ game }) => game === id);
  }

  /** Returns the unfinished game that has least time left, if there is one. */
  running() {
    const unfinished = this.all().filter((game) => game.remaining_ms !== null);
    return unfinished.sort((one, other) => Number(one.remaining_ms) - Number(other.remaining_ms)).at(0);
  }
}

/** @param {OwnGame} game */
export const timeLeft = (game) => formatTimeLeft(Number(game.remaining_ms));

/** Returns the round that the viewer should play next in an open tournament. @param {Tournament} tournament @param {OwnGames} games */
export function nextToPlay(tournament, games) {
  const numbers = [games.running()?.round, ...tournament.modes.map((_each, index) => index + 1)];
  return numbers.find((number) => number && canPlay(tournament, games, number));
}

/** @param {Tournament} tournament @param {OwnGames} games @param {number} number */
function canPlay({ format, phase, part }, games, number) {
  const done = games.all().some(({ round, status }) => round === number && status in ENDINGS);
  return format === "open" && phase === "playing" && part === "in" && !done;
}

/** @param {HTMLElement} root @param {Tournament} tournament @param {OwnGames} games */
export function drawRounds(root, tournament, games) {
  const items = tournament.modes.map((mode, index) => {
    const about = element("span", {}, element("span", { class: "muted number" }, `${index + 1}. `), modeLabel(mode));
    const notes = tournament.format === "open" ? offer(tournament, games, index + 1) : marks(tournament, index + 1);
    return element("li", { class: "cluster spread" }, about, element("span", { class: "cluster" }, notes));
  });
  fill(root, element("ol", { class: "tournament-rounds" }, items));
}

/**
 * Shows what the viewer can do in one round of an open tournament.
 * @param {Tournament} tournament @param {OwnGames} games @param {number} number
 */
function offer(tournament, games, number) {
  const own = games.all().find(({ round }) => round === number);
  if (canPlay(tournament, games, number)) {
    const [label, about] = own
      ? [_("Resume"), _("Resume round {number}", { number })]
      : [_("Play"), _("Play round {number}", { number })];
    const wiring = { "data-action": "tournament.attempt", "data-round": number, "aria-label": about };
    const left = own?.remaining_ms ? [badge(_("{time} left", { time: timeLeft(own) }), "warn")] : [];
    return [...left, element("button", { class: "button small", type: "button", ...wiring }, label)];
  }
  return own && own.status in ENDINGS
    ? [element("a", { class: "small", href: urls.game(own.game) }, ENDINGS[own.status])]
    : [];
}

/** Marks the round under way, a knockout's final, and the rounds that it does not need. @param {Tournament} tournament @param {number} number */
function marks(tournament, number) {
  if (number > tournament.last_round)
    return [element("span", { class: "muted small" }, isOver(tournament) ? _("Not needed") : _("Only if needed"))];
  return [
    isFinal(tournament, number) && tournament.players > 1 && !isOver(tournament) && badge(_("The final")),
    isInRound(tournament) && tournament.round === number && badge(_("Now"), "good"),
  ];
}
