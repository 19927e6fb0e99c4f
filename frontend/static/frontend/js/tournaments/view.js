/** Follows a tournament, with the values that its own page and its projector view share. */
import { LiveView } from "../competition/live-view.js";
import { _, ngettext } from "../site/language.js";
import { clockText, heading, terms, titleOf } from "./texts.js";
import { takesPlayers } from "./tournament.js";
/** @import { Tournament } from "./tournament.js" */

/** @param {Tournament} tournament @param {number} sinceMs @param {boolean} heard */
function sharedValues(tournament, sinceMs, heard) {
  const { phase, players } = tournament;
  const { label, time } = clockText(tournament, sinceMs);
  return {
    upcoming: phase === "upcoming",
    inviting: takesPlayers(tournament),
    name: titleOf(tournament),
    terms: terms(tournament),
    // The winner's name comes with the socket's first message.
    heading: phase === "finished" && !heard ? _("Finished") : heading(tournament),
    players: ngettext("{count} player", "{count} players", players),
    timed: time,
    "clock-label": label,
    clock: time,
  };
}

/**
 * @param {any} fromApi The tournament as the API gives it, which stands in until the socket's first message.
 * @param {import("../competition/live-view.js").Page<Tournament>} page
 */
export function tournamentView(fromApi, page) {
  const standIn = { leaders: [], podium: [], own: null, around: [], board: null, ...fromApi };
  /** @type {LiveView<Tournament>} */
  const view = new LiveView("tournament", fromApi.id, standIn, {
    ...page,
    values: (state, sinceMs) => ({ ...sharedValues(state, sinceMs, view.heard), ...page.values(state, sinceMs) }),
  });
  return view;
}
