/** Sums a game up in one sentence and four figures. */
import { LOCALE, _ } from "../site/language.js";
/** @import { Coaching } from "./coaching.js" */
/** @import { Frames } from "./hindsight.js" */

const plain = new Intl.NumberFormat(LOCALE, { style: "percent" });
const signed = new Intl.NumberFormat(LOCALE, { style: "percent", signDisplay: "exceptZero" });

/** @param {number} chance From 0 to 1. */
export const percent = (chance) => plain.format(Math.abs(chance));

/** Formats the figures. Luck takes up the rounding, so that they still add up. @param {Coaching} coaching */
export function figuresOf({ chances, accuracy, luck, cost }) {
  const first = chances[0].chance;
  const [start, lost, end] = [first, cost, first + luck - cost].map((share) => Math.round(100 * share));
  const change = (/** @type {number} */ points) => signed.format(points / 100).replace("-", "−");
  return {
    start: percent(start / 100),
    luck: change(end - start + lost),
    cost: change(-lost),
    end: percent(end / 100),
    accuracy: accuracy === null ? null : percent(accuracy / 100),
  };
}

/** Says what decided the game. @param {Coaching} coaching @param {Frames} frames */
export function headlineOf({ chances, decisions, luck, cost }, frames) {
  const worst = decisions.find(({ undone }) => !undone);
  const mistake = worst && changeAt(frames[worst.seq + 1].moves, worst.before, worst.before - worst.cost);
  if (frames.at(-1)?.status === "won") {
    if (mistake) return _("Won in spite of move {number}, which took the chance from {before} to {after}.", mistake);
    return decisions.length ? _("Won, after taking back the mistakes.") : _("Won with no real mistake.");
  }
  const [unlucky] = chances.slice(0, -1).sort((one, other) => (one.luck ?? 0) - (other.luck ?? 0));
  const fall = -(unlucky?.luck ?? 0);
  if (mistake && (cost >= -luck || worst.cost >= fall)) {
    if (worst.played === "resign") return _("The game was given up with a {before} chance of winning.", mistake);
    if (worst.played === "expire") return _("Time ran out with a {before} chance of winning.", mistake);
    return _("Move {number} did the most harm: it took the chance of winning from {before} to {after}.", mistake);
  }
  if (fall <= 0 || cost > -luck) return _("No one move or card decided this game.");
  const card = changeAt(frames[unlucky.seq].moves, unlucky.chance + fall, unlucky.chance);
  return _("Bad luck decided it: what came up at move {number} took the chance from {before} to {after}.", card);
}

/** @param {number} number A move's. @param {number} before @param {number} after */
export const changeAt = (number, before, after) => ({ number, before: percent(before), after: percent(after) });
