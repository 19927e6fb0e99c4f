/** Puts a puzzle's goal, and a daily puzzle's result, into words. */
import { _, ngettext } from "../site/language.js";
/** @import { Puzzle } from "./puzzle-game.js" */

/** @typedef {{date: string, first_try: boolean, moves: number | null}} DailyOutcome */

/** @param {Pick<Puzzle, "goal" | "columns">} puzzle */
export function goalInWords({ goal, columns }) {
  return {
    turn_card: _("Uncover a face-down card"),
    empty_column: columns.some(({ up }) => !up.length) ? _("Gain one more empty column") : _("Empty a column"),
    complete_run: _("Complete a run"),
    win: _("Clear the table"),
  }[goal];
}

/** @param {number} moves @param {number} par */
export function movesInWords(moves, par) {
  return ngettext("{count} move (par {par}).", "{count} moves (par {par}).", moves, { par });
}

/** Returns a solved daily's text to share, which gives away no move. @param {DailyOutcome} outcome @param {Puzzle} puzzle @param {string} link */
export function shareText({ date, first_try: firstTry, moves }, { par }, link) {
  const squares = (firstTry ? "🟩" : "🟦").repeat(par) + "🟨".repeat((moves ?? par) - par);
  const result = firstTry ? _("Solved at the first try.") : _("Solved after a miss.");
  return [`${_("Daily puzzle")} ${date}`, squares, `${result} ${movesInWords(moves ?? par, par)}`, link].join("\n");
}
