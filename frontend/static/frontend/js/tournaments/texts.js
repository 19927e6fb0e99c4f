/** Puts a tournament into words. The viewer is always "you". */
import { nextEnding } from "../competition/ending.js";
import {
  formatLimit,
  formatList,
  formatMoment,
  formatTime,
  formatTimeLeft,
  gradeLabel,
  modeLabel,
  ordinal,
} from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { isFinal, isInRound, isOver } from "./tournament.js";
/** @import { Notice, RoundResult, Tournament } from "./tournament.js" */

const DAY_MS = 86_400_000;
const FORMATS = { live: _("All together"), knockout: _("Knockout"), open: _("Play any time") };
/** @type {Record<string, string>} */
const REPEATS = { daily: _("Every day"), weekly: _("Every week") };
/** @type {Record<string, string>} */
const CANCEL_REASONS = {
  organiser: _("The organiser cancelled the tournament."),
  staff: _("The site's staff cancelled the tournament."),
  club_closed: _("Its club was closed."),
  never_started: _("Its organiser did not start it within 30 days."),
  too_few_players: _("It needed at least two players."),
  nobody_played: _("Nobody played a round."),
};
export const FORMAT_RULES = {
  live: _("Everyone starts each round at the same instant, and the points add up."),
  knockout: _(
    "Everyone starts each round at the same instant. After it, the lower half is out, and so is anyone who made no move. It ends when one player is left, or after the last round.",
  ),
  open: _("Each player starts each round when they like, once, before the closing time. The points add up."),
};

/** @param {{display_name: string, player_kind: string}} row */
export const nameOf = ({ display_name: name, player_kind: kind }) =>
  kind === "bot" ? _("{name} (bot)", { name }) : name;

/**
 * @param {Pick<Tournament, "format" | "modes" | "round_seconds" | "difficulty" | "clean_play" | "repeat"> & Partial<Tournament>} tournament
 */
export function terms({ format, modes, round_seconds: seconds, difficulty, clean_play, repeat, phase, last_round }) {
  const limit = formatLimit(seconds);
  const count = (phase === "finished" && last_round) || modes.length;
  const rounds =
    format === "knockout" && phase !== "finished" && count > 1
      ? _("up to {count} rounds of {limit}", { count, limit })
      : ngettext("{count} round of {limit}", "{count} rounds of {limit}", count, { limit });
  return [FORMATS[format], rounds, gradeLabel(difficulty), clean_play && _("clean play"), REPEATS[repeat ?? ""]]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Returns a tournament's name. The two that the site itself holds are translated.
 * @param {{name: string, organiser: string | null}} tournament
 */
export function titleOf({ name, organiser }) {
  /** @type {Record<string, string>} */
  const own = { "Evening tournament": _("Evening tournament"), "Weekly open": _("Weekly open") };
  return (!organiser && own[name]) || name;
}

/**
 * Says how the tournament stands. It includes no running time, so that a screen reader can announce each change.
 * @param {Tournament} tournament
 */
export function heading(tournament) {
  const { phase, format, round, modes, starts_at: startsAt, closes_at: closesAt } = tournament;
  if (phase === "cancelled") return _("This tournament was cancelled");
  if (phase === "finished") return winners(tournament);
  if (tournament.waiting_for_deal) return _("A fresh deal is being prepared");
  if (phase === "upcoming")
    return startsAt ? _("It starts on {when}", { when: formatMoment(startsAt) }) : _("Waiting for the start");
  if (format === "open") return _("It is open until {when}", { when: formatMoment(closesAt ?? "") });
  const number = phase === "break" ? round + 1 : round;
  const parts = { round: number, rounds: tournament.last_round, mode: modeLabel(modes[number - 1]) };
  if (isFinal(tournament, number))
    return phase === "break" ? _("Next is the final: {mode}", parts) : _("The final: {mode}", parts);
  return phase === "break"
    ? _("Next is round {round} of {rounds}: {mode}", parts)
    : _("Round {round} of {rounds}: {mode}", parts);
}

/** @param {Tournament} tournament */
function winners(tournament) {
  const first = tournament.podium.find(({ rank }) => rank === 1)?.standings ?? [];
  if (!first.length) return _("Nobody scored");
  if (first.length > 3) return _("First place is shared");
  const names = formatList(first.map(nameOf));
  return first.length > 1 ? _("{names} share first place", { names }) : _("{names} wins", { names });
}

/** @param {Tournament} tournament @param {number} sinceMs How long ago the server said this. */
export function clockText(tournament, sinceMs) {
  const { phase, format, starts_in_ms: start } = tournament;
  /** @param {string} label @param {number} ms */
  const timed = (label, ms) => ({
    label,
    time:
      ms - sinceMs > 2 * DAY_MS
        ? ngettext("{count} day", "{count} days", Math.floor((ms - sinceMs) / DAY_MS))
        : formatTimeLeft(ms - sinceMs),
  });
  if (start !== null && !tournament.waiting_for_deal) {
    if (phase === "countdown") return timed(_("Play begins in"), start);
    return timed(phase === "break" ? _("The break ends in") : _("It starts in"), start);
  }
  const ending = nextEnding(tournament);
  if (!ending) return { label: "", time: "" };
  if (ending.isQuiet) return timed(_("Unless somebody moves, the round ends in"), ending.ms);
  return timed(format === "open" ? _("It closes in") : _("Time left"), ending.ms);
}

/**
 * Says how the viewer stands, and what comes next for them.
 * @param {Tournament} tournament @param {{organises: boolean, hasAccount: boolean}} viewer
 */
export function ownStatus(tournament, { organises, hasAccount }) {
  const { phase, part, own, players, board } = tournament;
  const knockout = tournament.format === "knockout";
  if (part === "removed") return _("The organiser removed you from this tournament. You can watch.");
  if (phase === "cancelled") return CANCEL_REASONS[tournament.cancel_reason ?? ""] ?? _("Nothing is awarded.");
  const standing = { rank: own && ordinal(own.rank), players };
  if (phase === "finished") {
    if (!own) return "";
    if (knockout) return _("You came {rank} of {players}.", standing);
    return ngettext(
      "You came {rank} of {players}, with {count} point.",
      "You came {rank} of {players}, with {count} points.",
      own.points,
      standing,
    );
  }
  if (tournament.waiting_for_deal)
    return _("The site has run out of solved deals. Play begins as soon as one is ready.");
  if (part === "withdrawn" && own && knockout) return _("You have left, and are out in {rank} place.", standing);
  if (part === null && !tournament.guests && !hasAccount) return _("Only players with an account can take part.");
  if (part === "withdrawn") return _("You have left. Your results so far stand.");
  if (phase === "upcoming") return beforeStart(tournament, organises);
  if (part === null && !knockout) return _("You can still join.");
  if (part === null) return organises ? "" : _("You cannot join a knockout after it has started, but you can watch.");
  if (part === "out") return own ? _("You are out, in {rank} place. Stay and watch.", standing) : _("You are out.");
  if (isInRound(tournament))
    return board?.own?.status === "playing"
      ? _("Your game is under way.")
      : `${roundPlace(tournament)}. ${stillPlaying(tournament)}`;
  const overall = own?.points
    ? ngettext(
        "You are {rank} of {players}, with {count} point.",
        "You are {rank} of {players}, with {count} points.",
        own.points,
        standing,
      )
    : "";
  if (phase !== "break") return overall || _("Play the rounds in any order. Each clock starts when you see the cards.");
  return `${roundPlace(tournament)}. ${knockout ? _("You are through.") : overall}`;
}

/** @param {Tournament} tournament @param {boolean} organises */
function beforeStart({ part, players, format, starts_at: startsAt }, organises) {
  if (organises && !startsAt) {
    const invite = players < 2 && format !== "open";
    return invite ? _("Share the code. You can start once two players have joined.") : _("Start when you like.");
  }
  if (part === null)
    return organises ? _("It starts by itself. To play in it, join.") : _("Join now. There is nothing more to set up.");
  if (format === "open") return _("You are in. Come back when it opens.");
  return _("You are in. Keep this page open: it chimes and deals your cards when play begins.");
}

/** Says what place the viewer has in a live round, as the heading of their result. @param {Tournament} tournament */
export function roundPlace(tournament) {
  const { board } = tournament;
  if (!board?.own) return _("You did not play in this round");
  const { own, number, players } = board;
  if (own.voided) return _("Your result was voided");
  if (own.status === "playing") return _("Finding your place…");
  if (own.missed) return _("You missed round {number}", { number });
  const standing = { rank: ordinal(own.rank), players, number };
  if (isInRound(tournament)) return _("You are {rank} of {players} so far", standing);
  if (tournament.format === "knockout") return _("You came {rank} of {players} in round {number}", standing);
  return ngettext(
    "You came {rank} of {players} in round {number}, for {count} point",
    "You came {rank} of {players} in round {number}, for {count} points",
    own.points,
    standing,
  );
}

/** @param {Tournament} tournament */
export function stillPlaying(tournament) {
  const playing = tournament.board?.playing ?? 0;
  if (!isInRound(tournament)) return _("The round is over.");
  return ngettext("One player is still playing.", "{count} players are still playing.", playing);
}

/** @param {RoundResult} result */
export function resultText({ voided, status, missed, progress, elapsed_ms: elapsed }) {
  if (voided) return _("Voided");
  if (status === "won") return formatTime(elapsed, { tenths: true });
  if (status === "playing") return `${progress}%`;
  if (missed) return _("Missed");
  return status === "resigned"
    ? _("Resigned at {progress}%", { progress })
    : _("Out of time at {progress}%", { progress });
}

/** Says that the tournament repeats, if it does and its series goes on. @param {Tournament} tournament */
export function repeatNote(tournament) {
  if (!tournament.repeat || (tournament.phase !== "upcoming" && !tournament.next) || isOver(tournament)) return "";
  return tournament.repeat === "daily"
    ? _("This tournament is held every day. You join each one separately.")
    : _("This tournament is held every week. You join each one separately.");
}

/** Explains the order of the overall standings, or of one round's. @param {Tournament} tournament @param {boolean} overall */
export function orderRule({ format }, overall) {
  if (!overall)
    return _(
      "Winners come first, fastest at the top. The others are ranked by how far they got, and then by who got there first.",
    );
  return format === "knockout"
    ? _(
        "Places go by the round reached, and then by rank in that round. A player who left is placed behind everyone who was still in.",
      )
    : _("Places go by points. A tie goes to the player whose places in the rounds add up to less.");
}

/** @param {Notice} notice */
export function noticeText({ kind, display_name: shown, round, seconds }) {
  const name = shown ?? _("a player");
  /** @type {Record<string, string>} */
  const texts = {
    edited: _("The organiser changed the tournament's details."),
    started: _("The organiser started the tournament."),
    break_extended: _("The organiser added {time} to the break.", { time: formatTime(1000 * (seconds ?? 0)) }),
    removed: _("The organiser removed {name}.", { name }),
    readmitted: _("The organiser let {name} back in.", { name }),
    voided: _("The organiser voided the result of {name} in round {round}.", { name, round }),
    restored: _("The organiser restored the result of {name} in round {round}.", { name, round }),
    ended: _("The organiser ended the tournament early."),
    cancelled: _("The tournament was cancelled."),
  };
  return texts[kind];
}
