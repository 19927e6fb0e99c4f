/** Puts a review's findings into sentences. */
import { _, ngettext, pgettext } from "../site/language.js";
/** @import { Verdict } from "./polling.js" */

/**
 * @typedef {object} Moment The last table known to be winnable on some line of play.
 * @property {number} seq
 * @property {string[]} line
 * @property {string | null} played
 * @property {number | null} lost_by
 * @property {boolean} undone
 * @property {boolean | null} blind
 * @property {{shuffles: number, played_wins: number, better_wins: number} | null} odds
 * @typedef {object} Review
 * @property {import("./polling.js").JobStatus} status
 * @property {number} progress
 * @property {Verdict[]} timeline
 * @property {Moment[]} moments
 * @property {import("./coaching.js").Coaching | null} coaching
 */

/** @typedef {readonly {moves: number}[]} Frames The game after each entry of its log. */

/** Whether the very move that lost the game is known. @param {Moment} moment */
export const isExact = ({ seq, lost_by }) => lost_by === seq + 1;

/**
 * Returns a moment's move numbers as the player saw them. Unlike `seq`, they do not count hints.
 * @param {Moment} moment @param {Frames} frames
 */
const movesOf = ({ seq, lost_by }, frames) => ({
  made: frames[seq].moves,
  lostBy: lost_by === null ? null : frames[lost_by].moves,
});

/** @param {Review} review @param {Frames} frames @param {boolean} won @returns {[string, string]} A headline and what it means. */
export function verdictOf({ timeline, moments }, frames, won) {
  const [moment] = moments;
  if (won) {
    if (moment)
      return [_("Won, after a wrong turn"), _("The game was lost on the way, and saved by taking moves back.")];
    return timeline.includes("unknown")
      ? [_("Won"), _("No move was proved to be a mistake. The solver could not judge some that were taken back.")]
      : [_("Won without a slip"), _("The game could be won after every move.")];
  }
  if (!moment || moment.undone) {
    return timeline[0] === "lost"
      ? [_("This position could not be won"), _("There is no way to win, even from the start.")]
      : [
          _("The solver could not tell"),
          _("In the time that it had, the solver found no win from any position in this game."),
        ];
  }
  const { played, line } = moment;
  const { made, lostBy } = movesOf(moment, frames);
  if (!played)
    return [
      _("It could still be won"),
      ngettext(
        "When the game ended, there was a win in {count} move.",
        "When the game ended, there was a win in {count} moves.",
        line.length,
      ),
    ];
  if (isExact(moment))
    return [
      _("Move {number} lost the game", { number: lostBy }),
      _("Until that move, the game could be won. After it, there was no way to win."),
    ];
  const values = { first: made + 1, number: lostBy };
  const start = made ? _("There was a win after move {number}.", { number: made }) : _("There was a win at the start.");
  if (lostBy === null)
    return [
      _("Winnable until move {first} at least", values),
      `${start} ${_("The solver could not judge the rest in time.")}`,
    ];
  const end = _(
    "There was none after move {number}. The solver had no time to decide the positions in between.",
    values,
  );
  return [_("Lost between moves {first} and {number}", values), `${start} ${end}`];
}

/** @param {Moment} moment @param {Frames} frames */
export function mistakeTitle(moment, frames) {
  const { made, lostBy } = movesOf(moment, frames);
  return isExact(moment)
    ? _("Move {number}", { number: lostBy })
    : _("Between moves {first} and {last}", { first: made + 1, last: lostBy });
}

/**
 * Chooses the label of the solver's move. A move that wins only by the luck of unseen cards is not called better.
 * @param {Moment} moment
 */
export const adviceLabel = (moment) =>
  isExact(moment) && moment.blind === false ? _("Better") : pgettext("this move", "Wins");

/** @param {Moment} moment @returns {[string, string] | null} A label and its evidence. */
export function guessOf({ blind, odds }) {
  if (blind === null || !odds) return null;
  const { shuffles, played_wins, better_wins } = odds;
  if (!shuffles) return [_("Not just bad luck"), _("Every card was known by then.")];
  const evidence = _(
    "In {shuffles} shuffles of the cards not yet seen, the solver won {played_wins} after this move and {better_wins} after the other.",
    { shuffles, played_wins, better_wins },
  );
  return blind
    ? [_("A blind guess"), `${_("The cards that were showing gave no warning.")} ${evidence}`]
    : [_("Not just bad luck"), `${_("The cards that were showing favoured the other move.")} ${evidence}`];
}
