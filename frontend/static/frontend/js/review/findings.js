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
 * @typedef {{status: import("./polling.js").Stage, progress: number, timeline: Verdict[], moments: Moment[]}} Review
 */

/** Whether the very move that lost the game is known. @param {Moment} moment */
export const isExact = ({ seq, lost_by }) => lost_by === seq + 1;

/** @param {Review} review @param {boolean} won @returns {[string, string]} A headline and what it means. */
export function verdictOf({ timeline, moments }, won) {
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
      : ["The solver could not showHeadline", "In the time that it had, it found no win from any table of this game."];
  }
  const { seq, played, lost_by, line } = moment;
  if (!played)
    return ["It could still be won", `When the game ended, there was a win in ${plural(line.length, "move")}.`];
  if (isExact(moment))
    return [`Move ${lost_by} lost the game`, "Until that move, the game could be won. After it, no line of play wins."];
  const start = seq ? `There was a win after move ${seq}` : "There was a win at the start";
  return lost_by === null
    ? [`Winnable until move ${seq + 1} at least`, `${start}. The solver could not judge the rest in time.`]
    : [
        `Lost between moves ${seq + 1} and ${lost_by}`,
        `${start}, and none after move ${lost_by}. The solver could not judge the tables between in time.`,
      ];
}

/** @param {Moment} moment */
export function mistakeTitle(moment) {
  return isExact(moment) ? `Move ${moment.lost_by}` : `Between moves ${moment.seq + 1} and ${moment.lost_by}`;
}

/** @param {Moment} moment @returns {[string, string] | null} A label and its evidence. */
export function guessOf({ blind, odds }) {
  if (blind === null || !odds) return null;
  const { shuffles, played_wins, better_wins } = odds;
  if (!shuffles) return ["Not just bad luck", "Every card was known by then."];
  const evidence = `In ${shuffles} shuffles of the cards not yet seen, the solver won ${played_wins} after this move and ${better_wins} after the better one.`;
  return blind
    ? ["A blind guess", `The table gave no warning. ${evidence}`]
    : ["Not just bad luck", `The table favoured the better move. ${evidence}`];
}
