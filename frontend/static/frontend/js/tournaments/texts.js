/** What the pages say of a tournament. The viewer is always "you". */
import { formatMoment, formatTime, modeLabel, ordinal, plural } from "../site/format.js";
import { isInRound, medallists } from "./tournament.js";
/** @import { Notice, Result, Tournament } from "./tournament.js" */

const DAY_MS = 86_400_000;
const FORMATS = { live: "Live", knockout: "Knockout", open: "Open" };
export const FORMAT_RULES = {
  live: "Everyone starts each round at the same instant, and the points add up.",
  knockout: "Everyone starts each round at the same instant. After each but the last, the lower half is out.",
  open: "Each player starts each round when they like, once, before the closing time. The points add up.",
};

/** @param {{display_name: string}} row */
export const nameOf = ({ display_name: name, player_kind: kind }) => (kind === "bot" ? `${name} (bot)` : name);

/** @param {Pick<Tournament, "format" | "modes" | "round_seconds" | "difficulty" | "clean_play">} tournament */
export function terms({ format, modes, round_seconds: seconds, difficulty, clean_play }) {
  const limit = seconds % 60 ? formatTime(seconds * 1000) : plural(seconds / 60, "minute");
  const rounds = `${plural(modes.length, "round")} of ${limit}`;
  return [FORMATS[format], rounds, difficulty, clean_play && "clean play"].filter(Boolean).join(" · ");
}

/** @param {Tournament} tournament */
const roundTitle = ({ round, modes }) => `Round ${round} of ${modes.length}`;

/** The state of things for anyone. It holds no running time, so a screen reader can announce it. @param {Tournament} tournament */
export function heading(tournament) {
  const { phase, format, round, modes, starts_at: startsAt, closes_at: closesAt } = tournament;
  if (phase === "cancelled") return "This tournament was cancelled";
  if (phase === "finished") return winners(tournament);
  if (tournament.waiting_for_deal) return "A fresh deal is being prepared";
  if (phase === "upcoming") return startsAt ? `It starts on ${formatMoment(startsAt)}` : "Waiting for the start";
  if (format === "open") return `It is open until ${formatMoment(closesAt ?? "")}`;
  if (phase === "break") return `Next is round ${round + 1} of ${modes.length}: ${modeLabel(modes[round])}`;
  return `${roundTitle(tournament)}: ${modeLabel(modes[round - 1])}`;
}

/** @param {Tournament} tournament */
function winners(tournament) {
  const first = medallists(tournament).filter(({ rank }) => rank === 1);
  if (!first.length) return "Nobody scored";
  if (first.length > 3) return "First place is shared";
  const names = new Intl.ListFormat("en-GB").format(first.map(nameOf));
  return first.length > 1 ? `${names} share first place` : `${names} wins`;
}

/** @param {Tournament} tournament @param {number} sinceMs How long ago the server said this. */
export function clock(tournament, sinceMs) {
  const { phase, format, starts_in_ms: start, remaining_ms: remaining, quiet_ends_in_ms: quiet } = tournament;
  /** @param {string} label @param {number} ms */
  const timed = (label, ms) => ({
    label,
    time:
      ms - sinceMs > 2 * DAY_MS ? plural(Math.floor((ms - sinceMs) / DAY_MS), "day") : formatTime(ms - sinceMs + 999),
  });
  if (start !== null && !tournament.waiting_for_deal) {
    if (phase === "countdown") return timed("The cards turn up in", start);
    return timed(phase === "break" ? "The break ends in" : "It starts in", start);
  }
  if (remaining === null) return { label: "", time: "" };
  if (quiet !== null && quiet < remaining) return timed("Unless somebody moves, the round ends in", quiet);
  return timed(format === "open" ? "It closes in" : "Time left", remaining);
}

/** How the viewer stands, and what comes next for them. @param {Tournament} tournament @param {boolean} organises */
export function ownStatus(tournament, organises) {
  const { phase, part, own, players, board } = tournament;
  if (part === "removed") return "The organiser removed you from this tournament. You can watch.";
  if (phase === "cancelled") return players < 2 ? "It needed at least two players." : "Nothing is awarded.";
  if (phase === "finished")
    return own ? `You came ${ordinal(own.rank)} of ${players}, with ${plural(own.points, "point")}.` : "";
  if (tournament.waiting_for_deal) return "The site has run out of solved deals. Play begins as soon as one is ready.";
  if (part === "withdrawn") return "You have left. Your results so far stand.";
  if (phase === "upcoming") return beforeStart(tournament, organises);
  if (part === null)
    return tournament.format === "knockout"
      ? "A knockout takes nobody after its start, but you can watch."
      : "You can still join.";
  if (part === "out") return own ? `You are out, in ${ordinal(own.rank)} place. Stay and watch.` : "You are out.";
  if (isInRound(tournament))
    return board?.own?.status === "playing"
      ? "Your game is under way."
      : `${roundPlace(tournament)}. ${stillPlaying(tournament)}`;
  const overall = own?.points ? `You are ${ordinal(own.rank)} of ${players}, with ${plural(own.points, "point")}.` : "";
  if (phase !== "break") return overall || "Play the rounds in any order. Each clock starts when you see the cards.";
  return `${roundPlace(tournament)}. ${tournament.format === "knockout" ? "You are through." : overall}`;
}

/** @param {Tournament} tournament @param {boolean} organises */
function beforeStart({ part, players, format, starts_at: startsAt }, organises) {
  if (organises && !startsAt) {
    const invite = players < 2 && format !== "open";
    return invite ? "Share the code. You can start once two players have joined." : "Start when you like.";
  }
  if (part === null)
    return organises ? "It starts by itself. To play in it, join." : "Join now. There is nothing more to set up.";
  if (format === "open") return "You are in. Come back when it opens.";
  return "You are in. Keep this page open: it takes you to the table, with a chime.";
}

/** The headline of a player's result in a live round. @param {Tournament} tournament */
export function roundPlace(tournament) {
  const { board } = tournament;
  if (!board?.own) return "You did not play in this round";
  const { own, number, players } = board;
  if (own.voided) return "Your result was voided";
  if (own.status === "playing") return "Finding your place…";
  if (own.missed) return `You missed round ${number}`;
  if (isInRound(tournament)) return `You are ${ordinal(own.rank)} of ${players} so far`;
  return `You came ${ordinal(own.rank)} of ${players} in round ${number}, for ${plural(own.points, "point")}`;
}

/** @param {Tournament} tournament */
export function stillPlaying(tournament) {
  const playing = tournament.board?.playing ?? 0;
  if (!isInRound(tournament)) return "The round is over.";
  return playing === 1 ? "One player is still playing." : `${playing} players are still playing.`;
}

/** @param {Result} result */
export function outcome({ voided, status, missed, progress, elapsed_ms: elapsed }) {
  if (voided) return "Voided";
  if (status === "won") return formatTime(elapsed, { tenths: true });
  if (status === "playing") return `${progress}%`;
  if (missed) return "Missed";
  return status === "resigned" ? `Resigned at ${progress}%` : `Out of time at ${progress}%`;
}

/** @param {Notice} notice */
export function noticeText({ kind, player, round, seconds }) {
  const name = player ?? "a player";
  /** @type {Record<string, string>} */
  const texts = {
    edited: "The organiser changed the tournament's details.",
    started: "The organiser started the tournament.",
    break_extended: `The organiser added ${formatTime(1000 * (seconds ?? 0))} to the break.`,
    removed: `The organiser removed ${name}.`,
    readmitted: `The organiser let ${name} back in.`,
    voided: `The organiser voided the result of ${name} in round ${round}.`,
    restored: `The organiser restored the result of ${name} in round ${round}.`,
    ended: "The organiser ended the tournament early.",
    cancelled: "The organiser cancelled the tournament.",
  };
  return texts[kind];
}
