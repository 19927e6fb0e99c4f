/** Shows the game as it looked at the time: the chances, the costliest decisions, and what a win wasted. */
import { Chart } from "../charts/chart.js";
import { element, find, render } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { LOCALE, _, ngettext } from "../site/language.js";
import { advice, boardButton, takenBack } from "./advice.js";
/** @import { ReviewBoard } from "./review-board.js" */

/**
 * @typedef {{seq: number, chance: number, luck: number | null, cost: number | null}} Chance
 * @typedef {{seq: number, played: string, cost: number, plan: string[], purpose: {message: string}, undone: boolean}} Decision
 * @typedef {{kind: "undone" | "detour" | "finish" | "pause", seq: number, until: number, moves: number, ms: number}} Waste
 * @typedef {object} Coaching
 * @property {Chance[]} chances
 * @property {number | null} accuracy
 * @property {number} luck
 * @property {number} cost
 * @property {Decision[]} decisions
 * @property {Waste[]} waste
 * @property {number} wasted_moves
 * @property {number} wasted_ms
 */

const signed = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0, signDisplay: "exceptZero" });

/** Formats the accuracy, the luck and the cost of decisions. @param {Coaching} coaching */
export function figuresOf({ accuracy, luck, cost }) {
  const changes = [luck, -cost].map((change) => signed.format(100 * change).replace("-", "−"));
  return [accuracy === null ? "–" : `${accuracy}%`, ...changes];
}

/** @param {ReviewBoard} reviewBoard @param {Coaching} coaching */
export function showCoaching(reviewBoard, coaching) {
  const { chances, decisions } = coaching;
  drawChances(reviewBoard, chances);
  const [accuracy, luck, cost] = figuresOf(coaching);
  const balance = _(
    "A strong player who never undoes wins {start}% of games that begin like this. Luck is how far the new cards moved that percentage, and Decisions is how far the choices lowered it. Accuracy is 100% if no choice lowered it.",
    { start: Math.round(100 * chances[0].chance) },
  );
  const list = decisions.map((each) => decision(reviewBoard, each));
  render("coaching", { ready: true, accuracy, luck, cost, balance, decisions: list, "any-decisions": list.length });
  if (reviewBoard.frames.at(-1)?.status === "won") showWaste(reviewBoard, coaching);
  if (decisions.length && reviewBoard.untouched) reviewBoard.showGame(decisions[0].seq);
}

/** @param {ReviewBoard} reviewBoard @param {Chance[]} chances */
function drawChances(reviewBoard, chances) {
  const { frames } = reviewBoard;
  const byMove = new Map(chances.toReversed().map((each) => [frames[each.seq].moves, each]));
  /** @param {(point: Chance) => number | null} value @returns {[number, number][]} */
  const points = (value) =>
    [...byMove].reverse().flatMap(([move, point]) => {
      const found = value(point);
      return found === null ? [] : [[move, 100 * found]];
    });
  const series = [
    { name: _("Chance"), points: points(({ chance }) => chance) },
    { name: _("Luck of a new card"), points: points(({ luck }) => luck), spikes: true },
    { name: _("Cost of a decision"), points: points(({ cost }) => cost && -cost), spikes: true },
  ];
  const lowest = Math.min(0, ...series.flatMap((each) => each.points.map(([, y]) => y)));
  const chart = new Chart(
    find("#chances"),
    {
      kind: "line",
      label: _("The chance of winning after each move, with the luck of new cards and the cost of decisions"),
      x: { title: _("Move"), min: 0 },
      y: { format: "percent", min: lowest },
      series,
    },
    { onPick: (move) => reviewBoard.showGame(byMove.get(move)?.seq ?? 0) },
  );
  reviewBoard.onStep = (seq) => chart.cursor(frames[seq].moves);
}

/** @param {ReviewBoard} reviewBoard @param {Decision} decision */
function decision(reviewBoard, { seq, played, cost, plan, purpose, undone }) {
  const title = ngettext(
    "Move {moves} cost {count} point",
    "Move {moves} cost {count} points",
    Math.round(100 * cost),
    { moves: reviewBoard.frames[seq + 1].moves },
  );
  const wording = { label: _("Better"), lineLabel: _("Better plan"), blamed: true, note: [purpose.message] };
  return element(
    "div",
    { class: "stack" },
    element("h3", {}, title, ...(undone ? [" ", takenBack()] : [])),
    ...advice(reviewBoard, { seq, played, line: plan }, wording),
  );
}

/** @param {ReviewBoard} reviewBoard @param {Coaching} coaching */
function showWaste(reviewBoard, { waste, wasted_moves: moves, wasted_ms: ms }) {
  const total = ngettext(
    "About {time} and {count} move could have been saved.",
    "About {time} and {count} moves could have been saved.",
    moves,
    { time: formatTime(ms) },
  );
  const list = waste.map((each) =>
    boardButton([formatTime(each.ms), ""], wasteInWords(each, reviewBoard.frames), () =>
      reviewBoard.showGame(each.seq),
    ),
  );
  render("waste", { ready: true, list, total: list.length ? total : _("No detour, undo or long pause was found.") });
}

/** @param {Waste} waste @param {import("./findings.js").Frames} frames */
function wasteInWords({ kind, seq, until, moves }, frames) {
  const [first, last] = [frames[seq].moves + 1, frames[until].moves];
  return {
    undone: _("Moves {first} to {last} were tries and undos.", { first, last }),
    detour: _("Moves {first} to {last} took {moves} more than they needed.", { first, last, moves }),
    finish: ngettext(
      "From move {first}, with every card face up, the win could be {count} move shorter.",
      "From move {first}, with every card face up, the win could be {count} moves shorter.",
      moves,
      { first },
    ),
    pause: _("A long think came before move {last}.", { last }),
  }[kind];
}
