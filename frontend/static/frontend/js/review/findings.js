/** Puts a review's findings into sentences. */
import { plural } from "../site/format.js";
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
 * @property {import("./polling.js").Stage} status
 * @property {number} progress
 * @property {Verdict[]} timeline
 * @property {Moment[]} moments
 * @property {import("./coaching.js").Coaching | null} coaching
 */

/** @typedef {readonly {moves: number}[]} Frames The game after each entry of its log. */

/** Whether the very move that lost the game is known. @param {Moment} moment */
export const isExact = ({ seq, lost_by }) => lost_by === seq + 1;

/** A moment's place by the table's Moves counter, which skips hints. @param {Moment} moment @param {Frames} frames */
const movesOf = ({ seq, lost_by }, frames) => ({
  made: frames[seq].moves,
  lostBy: lost_by === null ? null : frames[lost_by].moves,
});

/** @param {Review} review @param {Frames} frames @param {boolean} won @returns {[string, string]} A headline and what it means. */
export function verdictOf({ timeline, moments }, frames, won) {
  const [moment] = moments;
  if (won) {
    if (moment) return ["Won, after a wrong turn", "The game was lost on the way, and saved by taking moves back."];
    return timeline.includes("unknown")
      ? ["Won", "No move was proved to be a mistake. The solver could not judge some that were taken back."]
      : ["Won without a slip", "The game could be won after every move."];
  }
  if (!moment || moment.undone) {
    return timeline[0] === "lost"
      ? ["This position could not be won", "No line of play wins, even from the start."]
      : ["The solver could not tell", "In the time that it had, it found no win from any table of this game."];
  }
  const { played, line } = moment;
  const { made, lostBy } = movesOf(moment, frames);
  if (!played)
    return ["It could still be won", `When the game ended, there was a win in ${plural(line.length, "move")}.`];
  if (isExact(moment))
    return [`Move ${lostBy} lost the game`, "Until that move, the game could be won. After it, no line of play wins."];
  const start = made ? `There was a win after move ${made}` : "There was a win at the start";
  return lostBy === null
    ? [`Winnable until move ${made + 1} at least`, `${start}. The solver could not judge the rest in time.`]
    : [
        `Lost between moves ${made + 1} and ${lostBy}`,
        `${start}, and none after move ${lostBy}. The solver could not judge the tables between in time.`,
      ];
}

/** @param {Moment} moment @param {Frames} frames */
export function mistakeTitle(moment, frames) {
  const { made, lostBy } = movesOf(moment, frames);
  return isExact(moment) ? `Move ${lostBy}` : `Between moves ${made + 1} and ${lostBy}`;
}

/** A move that wins only by how the unseen cards happened to lie is not called better. @param {Moment} moment */
export const adviceLabel = (moment) => (isExact(moment) && moment.blind === false ? "Better" : "Wins");

/** @param {Moment} moment @returns {[string, string] | null} A label and its evidence. */
export function guessOf({ blind, odds }) {
  if (blind === null || !odds) return null;
  const { shuffles, played_wins, better_wins } = odds;
  if (!shuffles) return ["Not just bad luck", "Every card was known by then."];
  const evidence = `In ${shuffles} shuffles of the cards not yet seen, the solver won ${played_wins} after this move and ${better_wins} after the other.`;
  return blind
    ? ["A blind guess", `The table gave no warning. ${evidence}`]
    : ["Not just bad luck", `The table favoured the other move. ${evidence}`];
}
