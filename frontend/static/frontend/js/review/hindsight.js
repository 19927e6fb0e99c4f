/** Puts into words what the solver, which sees every card, found out about a game. */
import { _, ngettext } from "../site/language.js";
/** @import { Verdict } from "./polling.js" */

/**
 * @typedef {object} Moment The last table known to be winnable on some line of play.
 * @property {number} seq
 * @property {string[]} line
 * @property {string | null} played
 * @property {number | null} lost_by
 * @property {boolean} undone
 * @property {boolean | null} blind
 * @typedef {object} Review
 * @property {import("./polling.js").JobStatus} status
 * @property {number} progress
 * @property {Verdict[]} timeline
 * @property {Moment[]} moments
 * @property {import("./coaching.js").Coaching | null} coaching
 */

/** @typedef {readonly {moves: number, status: string}[]} Frames The game after each entry of its log. */

/** @param {Pick<Review, "timeline" | "moments">} review @param {Frames} frames */
export function hindsightOf({ timeline, moments }, frames) {
  const [moment] = moments;
  if (frames.at(-1)?.status === "won") {
    if (moment) return _("On the way, the game could no longer be won. Taking moves back saved it.");
    return timeline.includes("unknown")
      ? _("The solver found no point at which the game could not be won.")
      : _("As the hidden cards lay, a win was always possible, even after a risky move.");
  }
  if (!moment || moment.undone) {
    return timeline[0] === "lost"
      ? _("There is no way to win, even from the start.")
      : _("In the time that it had, the solver found no win from any position in this game.");
  }
  const { seq, lost_by, played, line, blind } = moment;
  if (!played) {
    return ngettext(
      "When the game ended, there was a win in {count} move.",
      "When the game ended, there was a win in {count} moves.",
      line.length,
    );
  }
  // Unlike `seq`, the Moves counter leaves out hints.
  const first = frames[seq].moves + 1;
  if (lost_by === null) {
    return _("The game could be won before move {first}. The solver had no time to judge the rest.", { first });
  }
  const last = frames[lost_by].moves;
  if (lost_by > seq + 1) return _("The last win was lost between moves {first} and {last}.", { first, last });
  const lost = _("The game could be won before move {first}, and not after it.", { first });
  if (blind === null) return lost;
  return `${lost} ${blind ? _("That was bad luck: the cards that were showing gave no warning.") : _("The cards that were showing did warn against that line of play.")}`;
}
