/** Follows a race, with the values and buttons that its own page and its game page share. */
import { LiveView } from "../competition/live-view.js";
import { get, startGame } from "../site/api.js";
import { copyLink } from "../site/copy.js";
import { findAll } from "../site/dom.js";
import { _ } from "../site/language.js";
import { urls } from "../site/urls.js";
import { joinRace } from "./join.js";
import { levelAfter, ownStanding } from "./race.js";
import { clockText, heading, rematchLabel, rematchRequests, summary, terms } from "./texts.js";
/** @import { Race } from "./race.js" */

/** @typedef {import("../competition/live-view.js").Page<Race>} RacePage */

/** @type {RacePage["actions"]} */
const ACTIONS = {
  copy: ({ id }) => copyLink(urls.race(id)),
  quick: ({ mode, phase }) => joinRace("races/quick/", { mode }, { replace: phase === "lobby" }),
  rematch: ({ id }) =>
    joinRace(`races/${id}/rematch/`, {}, { watch: async () => urls.race((await get(`races/${id}/`)).rematch ?? id) }),
  "next-level": (race) => joinRace("races/ghost/", { mode: race.mode, level: levelAfter(race) }),
  "play-on": async ({ game }) => startGame("games/", { deal_of: game, seq: (await get(`games/${game}/`)).seq }),
};

/** @param {Race} race @param {number} sinceMs */
function sharedValues(race, sinceMs) {
  const own = ownStanding(race);
  const finished = race.phase === "finished";
  const invited = finished && own && !race.removed && !race.rematch_begun;
  const level = levelAfter(race);
  for (const button of findAll("[data-action='race.rematch']")) button.classList.toggle("primary", !level);
  return {
    "next-level": level ? _("Race level {level}", { level }) : "",
    finished,
    invited,
    followed: race.rematch && !invited,
    "cut-off": finished && own?.status === "expired",
    voided: race.voided,
    "own-voided": own?.voided && !race.voided,
    terms: terms(race),
    heading: heading(race),
    summary: summary(race),
    clock: clockText(race, sinceMs),
    rematch: rematchLabel(race),
    "rematch-url": urls.race(race.rematch ?? race.id),
    requests: rematchRequests(race),
  };
}

/** @param {string} id @param {RacePage} page @returns {LiveView<Race | undefined>} */
export function raceView(id, page) {
  return new LiveView("race", id, /** @type {Race | undefined} */ (undefined), {
    ...page,
    values: (race, sinceMs) => ({ ...sharedValues(race, sinceMs), ...page.values(race, sinceMs) }),
    actions: { ...ACTIONS, ...page.actions },
  });
}
