/** Shows the game as it looked at the time: the chances, the mistakes, and what a win wasted. */
import { Chart } from "../charts/chart.js";
import { find, render } from "../site/dom.js";
import { formatTime } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { showMistakes } from "./mistakes.js";
import { figuresOf, headlineOf } from "./summary.js";
/** @import { ReviewBoard } from "./review-board.js" */

/**
 * @typedef {{seq: number, chance: number, luck: number | null, cost: number | null}} Chance
 * @typedef {{seq: number, played: string, before: number, cost: number, plan: string[], purpose: {message: string},
 *   undone: boolean, mistake: string}} Decision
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

/** @param {ReviewBoard} reviewBoard @param {Coaching} coaching */
export function showCoaching(reviewBoard, coaching) {
  render("review", { headline: headlineOf(coaching, reviewBoard.frames) });
  render("coaching", { ready: true, ...figuresOf(coaching) });
  drawChances(reviewBoard, coaching.chances);
  showMistakes(reviewBoard, coaching.decisions);
  if (reviewBoard.frames.at(-1)?.status === "won") showWaste(reviewBoard, coaching);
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
    { name: _("Luck"), points: points(({ luck }) => luck), spikes: true },
    { name: _("Decisions"), points: points(({ cost }) => cost && -cost), spikes: true },
  ];
  const lowest = Math.min(0, ...series.flatMap((each) => each.points.map(([, y]) => y)));
  const chart = new Chart(
    find("#chances"),
    {
      kind: "step",
      label: _("The chance of winning after each move, with the luck of new cards and the cost of decisions"),
      x: { title: _("Move"), min: 0 },
      y: { format: "percent", min: lowest },
      series,
    },
    { onPick: (move) => reviewBoard.showGame(byMove.get(move)?.seq ?? 0) },
  );
  reviewBoard.onStep = (seq) => chart.cursor(frames[seq].moves);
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
    reviewBoard.button(
      wasteInWords(each, reviewBoard.frames),
      () => reviewBoard.showGame(each.seq),
      formatTime(each.ms),
    ),
  );
  render("waste", { ready: true, list, total: list.length ? total : _("No detour, undo or long pause was found.") });
}

/** @param {Waste} waste @param {import("./hindsight.js").Frames} frames */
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
