/** What the pages say of a race. The viewer is always "you". */
import { formatTime, modeLabel, ordinal, plural } from "../site/format.js";
import { isDone, isJoinable, isRecorded, ownStanding } from "./race.js";
/** @import { Race, Standing } from "./race.js" */

/** @param {string[]} names */
const list = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {Standing} standing @param {Race} race */
export function nameOf({ player, display_name: name, player_kind: kind }, race) {
  if (kind !== "ghost") return name;
  return player === ownStanding(race)?.player ? "Your ghost" : `${name}'s ghost`;
}

/** @param {string | null} handle @param {Race} race */
const called = (handle, race) => race.standings.find(({ player }) => player === handle)?.display_name ?? `${handle}`;

/** The viewer first, for the start of a sentence. @param {Race} race @param {Standing[]} [standings] */
export function namesOf(race, standings = race.standings) {
  const others = standings.filter(({ seat }) => seat !== race.you).map((standing) => nameOf(standing, race));
  return list(others.length < standings.length ? ["You", ...others] : others);
}

/** Who waits in one mode's quick lobbies. @param {Race[]} races */
export function queueText(races) {
  const others = races.flatMap(({ standings, you }) => standings.filter(({ seat }) => seat !== you));
  const names = others.map(({ display_name: name }) => name);
  if (races.some(({ you }) => you !== null)) return `${list(["You", ...names])} are waiting.`;
  if (!names.length) return "Nobody is waiting yet.";
  return names.length > 1 ? `${list(names)} are waiting.` : `${names[0]} is waiting.`;
}

/** @param {Race} race */
export function terms(race) {
  const { mode, time_limit, clean_play } = race;
  const limit = time_limit % 60 ? formatTime(time_limit * 1000) : plural(time_limit / 60, "minute");
  const rules = [clean_play && "clean play", race.bots && "bots allowed"];
  return [modeLabel(mode), limit, ...rules, ratedTerm(race)].filter(Boolean).join(" · ");
}

/** @param {Race} race */
function ratedTerm(race) {
  const own = ownStanding(race);
  if (!race.rated) return "unrated";
  if (!own) return "rated for accounts";
  const willing = race.phase === "lobby" && own.player_kind === "account" && own.accepted;
  return own.rated || willing ? "rated" : "unrated for you";
}

/** In a rated lobby: what would become of this player's rating if it started now. @param {Standing} standing */
export function ratedLabel({ rated, player_kind: kind, accepted, connected }) {
  if (rated) return "Rated";
  if (kind === "bot") return "Unrated";
  if (kind !== "account") return "Unrated: no account";
  if (!accepted) return "Unrated until ready";
  return connected ? "Unrated: needs a rated rival" : "Unrated while away";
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
  if (race.phase === "lobby" && race.kind === "quick") return "Quick match";
  if (race.phase === "lobby")
    return race.host === ownStanding(race)?.player ? "Your room" : `${called(race.host, race)}'s room`;
  if (race.phase !== "finished") return "Race in progress";
  const first = race.standings.filter(({ rank }) => rank === 1);
  if (first.length === race.standings.length) return "A dead heat";
  if (first.length > 1) return `${namesOf(race, first)} share first place`;
  return first[0].seat === race.you ? "You won the race" : `${nameOf(first[0], race)} won the race`;
}

/** The headline of a player's result, however their game ended. @param {Race} race */
export function place(race) {
  const own = ownStanding(race);
  if (!own || !isDone(own)) return "Finding your place…";
  if (own.voided) return "Your result was voided";
  const [rank, count] = [ordinal(own.rank), race.standings.length];
  if (race.phase !== "finished" && own.status !== "won") return `You are ${rank} of ${count} so far`;
  const shared = race.standings.filter((standing) => standing.rank === own.rank).length > 1;
  return shared ? `You came joint ${rank} of ${count}` : `You came ${rank} of ${count}`;
}

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** The race's status. It holds no running time, so that a screen reader can announce it. @param {Race} race */
export function summary(race) {
  if (race.phase === "lobby") return lobbySummary(race);
  if (race.phase === "countdown") return "The cards are about to turn up.";
  const own = ownStanding(race);
  if (race.phase === "finished") {
    if (!own || own.rating_change === null) return "";
    return `Your rating is now ${own.rating} (${signed(own.rating_change)}).`;
  }
  if (race.quiet_ends_in_ms !== null) return "Nobody has moved for a minute.";
  if (own && isDone(own)) return "The race ends when the rest are done, or when nobody has moved for 90 seconds.";
  const winner = race.standings.find(({ status }) => status === "won");
  return winner ? `${nameOf(winner, race)} has finished.` : "Cards and replays open when the race ends.";
}

/** @param {Race} race */
function lobbySummary(race) {
  const own = ownStanding(race);
  if (race.removed) return "The host removed you from this room. You can watch, but not take a seat.";
  if (race.waiting_for_deal) return "A fresh deal is being prepared. The race starts as soon as it is ready.";
  if (race.countdown_in_ms !== null) return "The race is about to start.";
  if (race.kind === "quick") return own ? "Looking for opponents…" : "One player is waiting for an opponent.";
  if (!own) return isJoinable(race) ? "Take a seat, or stay and watch." : "It is full, but you can watch.";
  if (race.host !== own.player) return `${called(race.host, race)} starts the race.`;
  return race.standings.length < 2 ? "Invite someone to race, or add a bot." : "Start when you like.";
}

/** @param {Race} race @param {number} sinceMs How long ago the server said this. */
export function clock(race, sinceMs) {
  const { phase, countdown_in_ms: countdown, remaining_ms: remaining, quiet_ends_in_ms: quiet } = race;
  const time = (/** @type {number} */ ms) => formatTime(ms - sinceMs + 999);
  if (countdown !== null && !race.waiting_for_deal) return `The countdown begins in ${time(countdown)}.`;
  if (phase !== "racing" || remaining === null) return "";
  if (quiet !== null && quiet < remaining) return `The race ends in ${time(quiet)}.`;
  return `It closes in ${time(remaining)} at the latest.`;
}

/** Who has asked for the rematch and is still there. @param {Race} race */
export function rematchRequests(race) {
  const own = ownStanding(race)?.player;
  const others = race.rematch_asked_by.filter((handle) => handle !== own).map((handle) => called(handle, race));
  if (!others.length || race.removed) return "";
  return others.length > 1 ? `${list(others)} want a rematch.` : `${others[0]} wants a rematch.`;
}

/** @param {Race} race */
export function rematchLabel(race) {
  if (race.kind !== "private" && race.standings.some(isRecorded)) return "Race again";
  return race.rematch_asked_by.length ? "Join the rematch" : "Rematch";
}

/** Names a ghost or a bot, since a bot stands in where there is no ghost. @param {Race} race */
export function recordedRival(race) {
  const rival = race.standings.find(isRecorded);
  if (!rival || race.kind === "private") return "";
  if (rival.player_kind === "bot") return "Your rival is a bot.";
  const own = rival.player === ownStanding(race)?.player;
  return own ? "Your rival is your own ghost." : `Your rival is the ghost of ${rival.display_name}.`;
}
