/** Puts a race into words. The viewer is always "you". */
import { nextEnding } from "../competition/ending.js";
import { formatLimit, formatList, formatTime, formatTimeLeft, gradeLabel, modeLabel, ordinal } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { isDone, isJoinable, isRecorded, ownStanding } from "./race.js";
/** @import { Race, Racer } from "./race.js" */

/** @param {Racer} standing @param {Race} race */
export function nameOf({ player, display_name: name, player_kind: kind }, race) {
  if (kind !== "ghost") return name;
  return player === ownStanding(race)?.player ? _("Your ghost") : _("{name}'s ghost", { name });
}

/** @param {string | null} handle @param {Race} race */
const called = (handle, race) => race.standings.find(({ player }) => player === handle)?.display_name ?? `${handle}`;

/** Lists racers' names for the start of a sentence, with the viewer first. @param {Race} race @param {Racer[]} [standings] */
export function namesOf(race, standings = race.standings) {
  const others = standings.filter(({ seat }) => seat !== race.you).map((standing) => nameOf(standing, race));
  return formatList(others.length < standings.length ? [_("You"), ...others] : others);
}

/** Says who is waiting for a quick match in one mode. @param {Race[]} races */
export function queueText(races) {
  const others = races.flatMap(({ standings, you }) => standings.filter(({ seat }) => seat !== you));
  const names = others.map(({ display_name: name }) => name);
  if (races.some(({ you }) => you !== null))
    return names.length ? _("You are waiting, with {names}.", { names: formatList(names) }) : _("You are waiting.");
  if (!names.length) return _("Nobody is waiting yet.");
  return ngettext("{names} is waiting.", "{names} are waiting.", names.length, { names: formatList(names) });
}

/** @param {Race} race */
export function terms(race) {
  const { mode, time_limit, clean_play } = race;
  const rules = [gradeLabel(race.difficulty), clean_play && _("clean play"), race.bots && _("bots allowed")];
  return [modeLabel(mode), formatLimit(time_limit), ...rules, ratedTerm(race)].filter(Boolean).join(" · ");
}

/** @param {Race} race */
function ratedTerm(race) {
  const own = ownStanding(race);
  if (!race.rated) return _("unrated");
  if (!own) return _("rated for accounts");
  const willing = race.phase === "lobby" && own.player_kind === "account" && own.accepted;
  return own.rated || willing ? _("rated") : _("unrated for you");
}

/** Says whether a player in a rated lobby would be rated if the race started now. @param {Racer} standing */
export function ratedLabel({ rated, player_kind: kind, accepted, connected }) {
  if (rated) return _("Rated");
  if (kind === "bot") return _("Unrated");
  if (kind !== "account") return _("Unrated: no account");
  if (!accepted) return _("Unrated until ready");
  return connected ? _("Rated if a rival has an account") : _("Unrated while away");
}

/** @param {Racer} standing */
export function resultText(standing) {
  if (standing.voided) return _("Voided");
  if (standing.status === "won") return formatTime(standing.elapsed_ms, { tenths: true });
  const texts = { waiting: _("Waiting"), playing: _("Playing"), resigned: _("Resigned"), expired: _("Out of time") };
  return isDone(standing) || standing.connected ? texts[standing.status] : _("Offline");
}

/** @param {Race} race */
export function heading(race) {
  if (race.phase === "lobby" && race.kind === "quick") return _("Quick match");
  if (race.phase === "lobby")
    return race.host === ownStanding(race)?.player
      ? _("Your room")
      : _("{name}'s room", { name: called(race.host, race) });
  if (race.phase !== "finished") return _("Race in progress");
  const first = race.standings.filter(({ rank }) => rank === 1);
  if (first.length === race.standings.length) return _("A tie");
  if (first.length > 1) return _("{names} share first place", { names: namesOf(race, first) });
  return first[0].seat === race.you
    ? _("You won the race")
    : _("{name} won the race", { name: nameOf(first[0], race) });
}

/** Says what place the viewer has, as the heading of their result. @param {Race} race */
export function placeText(race) {
  const own = ownStanding(race);
  if (!own || !isDone(own)) return _("Finding your place…");
  if (own.voided) return _("Your result was voided");
  const [rank, count] = [ordinal(own.rank), race.standings.length];
  if (race.phase !== "finished" && own.status !== "won") return _("You are {rank} of {count} so far", { rank, count });
  const shared = race.standings.filter((standing) => standing.rank === own.rank).length > 1;
  return shared
    ? _("You came joint {rank} of {count}", { rank, count })
    : _("You came {rank} of {count}", { rank, count });
}

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** Says how the race stands. It includes no running time, so that a screen reader can announce each change. @param {Race} race */
export function summary(race) {
  if (race.phase === "lobby") return lobbySummary(race);
  if (race.phase === "countdown") return _("Play is about to begin.");
  const own = ownStanding(race);
  if (race.phase === "finished") {
    if (!own || own.rating_change === null) return "";
    return _("Your rating is now {rating} ({change}).", { rating: own.rating, change: signed(own.rating_change) });
  }
  if (race.quiet_ends_in_ms !== null) return _("Nobody has moved for a minute.");
  if (own && isDone(own))
    return _(
      "The race ends when the rest are done, or when nobody has moved for 90 seconds (3 minutes if someone is offline).",
    );
  const winner = race.standings.find(({ status }) => status === "won");
  return winner
    ? _("{name} has finished.", { name: nameOf(winner, race) })
    : _("Cards and replays open when the race ends.");
}

/** @param {Race} race */
function lobbySummary(race) {
  const own = ownStanding(race);
  if (race.removed) return _("The host removed you from this room. You can watch, but not take a seat.");
  if (race.waiting_for_deal) return _("A fresh deal is being prepared. The race starts as soon as it is ready.");
  if (race.countdown_in_ms !== null) return _("The race is about to start.");
  if (race.kind === "quick") return own ? _("Looking for opponents…") : _("One player is waiting for an opponent.");
  if (!own) return isJoinable(race) ? _("Take a seat, or stay and watch.") : _("It is full, but you can watch.");
  if (race.host !== own.player) return _("{name} starts the race.", { name: called(race.host, race) });
  return race.standings.length < 2 ? _("Invite someone to race, or add a bot.") : _("Start when you like.");
}

/** @param {Race} race @param {number} sinceMs How long ago the server said this. */
export function clockText(race, sinceMs) {
  const { phase, countdown_in_ms: countdown } = race;
  const time = (/** @type {number} */ ms) => formatTimeLeft(ms - sinceMs);
  if (countdown !== null && !race.waiting_for_deal)
    return _("The countdown begins in {time}.", { time: time(countdown) });
  const ending = phase === "racing" && nextEnding(race);
  if (!ending) return "";
  const values = { time: time(ending.ms) };
  return ending.isQuiet ? _("The race ends in {time}.", values) : _("It closes in {time} at the latest.", values);
}

/** Says who has asked for the rematch and is still there. @param {Race} race */
export function rematchRequests(race) {
  const own = ownStanding(race)?.player;
  const others = race.rematch_asked_by.filter((handle) => handle !== own).map((handle) => called(handle, race));
  if (!others.length || race.removed) return "";
  return ngettext("{names} wants a rematch.", "{names} want a rematch.", others.length, { names: formatList(others) });
}

/** @param {Race} race */
export function rematchLabel(race) {
  if (race.kind !== "private" && race.standings.some(isRecorded)) return _("Race again");
  return race.rematch_asked_by.length ? _("Join the rematch") : _("Rematch");
}

/** Says whether the rival is a ghost or a bot, since a bot stands in where there is no ghost. @param {Race} race */
export function recordedRival(race) {
  const rival = race.standings.find(isRecorded);
  if (!rival || race.kind === "private") return "";
  if (rival.player_kind === "bot") return _("Your rival is a bot.");
  const own = rival.player === ownStanding(race)?.player;
  return own
    ? _("Your rival is your own ghost.")
    : _("Your rival is the ghost of {name}.", { name: rival.display_name });
}
