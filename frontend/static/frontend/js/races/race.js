/** The types of a race, and the texts that describe one. */
import { formatTime, modeLabel, ordinal, plural } from "../site/format.js";

/**
 * @typedef {{
 *   rank: number, player: string, status: "waiting" | "playing" | "won" | "resigned" | "expired",
 *   progress: number, moves: number, score: number, elapsed_ms: number, runs: number, seat: number,
 *   player_kind: "account" | "guest" | "deleted" | "ghost" | "bot", ready: boolean, connected: boolean, tally: number,
 *   rating: number | null, provisional: boolean, rating_change: number | null, voided: boolean, game: string | null,
 * }} Standing
 * @typedef {{
 *   id: string, mode: string, phase: "lobby" | "countdown" | "racing" | "finished",
 *   kind: "private" | "quick" | "ghost" | "bot" | "challenge", code: string | null, host: string | null,
 *   time_limit: number, clean_play: boolean, rated: boolean, public: boolean, pace: string | null,
 *   runs_to_win: number, waiting_for_deal: boolean, closing: boolean, voided: boolean, rematch: string | null,
 *   standings: Standing[], game: string | null, you: number | null,
 *   countdown_in_ms: number | null, starts_in_ms: number | null, remaining_ms: number | null,
 * }} Race
 */

export const MOST_SEATS = 8;

/** @param {Race} race */
export const ownStanding = (race) => race.standings.find(({ seat }) => seat === race.you);

/** @param {Standing} standing */
export const isDone = ({ status }) => status !== "waiting" && status !== "playing";

/** @param {Standing} standing */
export const isRecorded = ({ player_kind: kind }) => kind === "ghost" || kind === "bot";

/** @param {Standing} standing */
export const nameOf = ({ player, player_kind: kind }) => (kind === "ghost" ? `${player}'s ghost` : player);

/** @param {Standing[]} standings */
export const namesOf = (standings) => new Intl.ListFormat("en-GB").format(standings.map(nameOf));

/** @param {Race} race */
export function terms({ mode, time_limit, clean_play, rated }) {
  const limit = time_limit % 60 ? formatTime(time_limit * 1000) : plural(time_limit / 60, "minute");
  return [modeLabel(mode), limit, ...(clean_play ? ["clean play"] : []), rated ? "rated" : "unrated"].join(" · ");
}

/** @param {Standing} standing */
export function outcome(standing) {
  if (standing.voided) return "Voided";
  if (standing.status === "won") return formatTime(standing.elapsed_ms, { tenths: true });
  const texts = { waiting: "Waiting", playing: "Playing", resigned: "Resigned", expired: "Out of time" };
  return isDone(standing) || standing.connected ? texts[standing.status] : "Offline";
}

/** @param {Race} race */
export function heading(race) {
  if (race.phase === "lobby") return race.kind === "quick" ? "Quick match" : `${race.host}'s room`;
  if (race.phase !== "finished") return "Race in progress";
  const first = race.standings.filter(({ rank }) => rank === 1);
  if (first.length === race.standings.length) return "A dead heat";
  if (first.length > 1) return `${namesOf(first)} share first place`;
  return first[0].seat === race.you ? "You won the race" : `${nameOf(first[0])} won the race`;
}

/** The race's status, in a sentence that `clock` may finish. @param {Race} race */
export function summary(race) {
  const own = ownStanding(race);
  if (race.phase === "finished") return own ? placing(race, own) : "";
  if (race.phase === "countdown") return "The cards are about to turn up.";
  if (race.closing) return `${nameOf(race.standings[0])} has finished. The race closes in`;
  if (race.phase === "racing") return "Cards and replays open when the race ends, at the latest in";
  if (race.waiting_for_deal) return "A fresh deal is being prepared. The race starts as soon as it is ready.";
  if (race.countdown_in_ms !== null) return "The countdown begins in";
  if (race.kind === "quick") return own ? "Looking for opponents…" : "One player is waiting for an opponent.";
  if (!own)
    return race.standings.length < MOST_SEATS ? "Take a seat, or stay and watch." : "It is full, but you can watch.";
  if (race.host !== own.player) return `${race.host} starts the race.`;
  return race.standings.length < 2 ? "Invite someone to race." : "Start when you like.";
}

/** @param {Race} race @param {number} sinceMs How long ago the server said this. */
export function clock(race, sinceMs) {
  const left = race.phase === "racing" ? race.remaining_ms : race.waiting_for_deal ? null : race.countdown_in_ms;
  return left === null ? "" : `${formatTime(left - sinceMs + 999)}.`;
}

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @param {Race} race @param {Standing} own */
function placing({ standings }, { rank, rating, rating_change }) {
  const shared = standings.filter((standing) => standing.rank === rank).length > 1;
  const place = `You came ${shared ? "joint " : ""}${ordinal(rank)} of ${standings.length}.`;
  return rating_change === null ? place : `${place} Your rating is now ${rating} (${signed(rating_change)}).`;
}
