/** Runs the review page. It shows the game as it looked at the time, and then the verdict of the solver, which sees every card. */
import { ApiError, apiError, get, post } from "../site/api.js";
import { element, fill, find, pageData } from "../site/dom.js";
import { _ } from "../site/language.js";
import { advice, takenBack } from "./advice.js";
import { showCoaching } from "./coaching.js";
import { adviceLabel, guessOf, isExact, mistakeTitle, verdictOf } from "./findings.js";
import { poll } from "./polling.js";
import { ReviewBoard } from "./review-board.js";
import { showRivals } from "./rivals.js";
/** @import { Moment, Review } from "./findings.js" */

const root = find("#review");
const gameId = root.dataset.game ?? "";
const reviewBoard = new ReviewBoard(gameId, pageData("position"), pageData("log"));

/** @param {Review} review */
function showVerdict(review) {
  const { frames } = reviewBoard;
  showHeadline(verdictOf(review, frames, frames.at(-1)?.status === "won"));
  const decisive = review.moments.find(({ undone }) => !undone);
  find("#decisive").hidden = !decisive;
  fill(find("#decisive"), decisive && adviceAt(decisive));
  fill(find("#mistakes"), ...review.moments.filter(({ undone }) => undone).map(mistake));
  if (review.moments.length && !review.coaching?.decisions.length && reviewBoard.untouched) {
    reviewBoard.showGame(review.moments[0].seq);
  }
}

/** @param {Moment} moment */
function mistake(moment) {
  const head = element("h2", {}, mistakeTitle(moment, reviewBoard.frames), " ", takenBack());
  return element("section", { class: "panel stack" }, head, ...adviceAt(moment));
}

/** @param {Moment} moment */
function adviceAt(moment) {
  const guess = guessOf(moment);
  const note = guess && [element("strong", {}, `${guess[0]}. `), guess[1]];
  return advice(reviewBoard, moment, {
    label: adviceLabel(moment),
    lineLabel: _("A way to win"),
    blamed: isExact(moment),
    note,
  });
}

/** @param {string[]} words A headline and a summary. */
function showHeadline([headline, summary]) {
  fill(find("#headline"), headline);
  if (summary) fill(find("#summary"), summary);
}

/**
 * Fetches the review, or asks for one if there is none. Fetching is preferred, because asking makes a visitor a guest.
 * @param {string} path @returns {Promise<Review>}
 */
async function requested(path) {
  const review = "requested" in root.dataset && (await get(path));
  return review && review.status !== "failed" ? review : post(path);
}

async function follow() {
  const path = `games/${gameId}/review/`;
  let coached = false;
  for await (const review of poll(path, await requested(path))) {
    if (review.status === "failed") throw new ApiError(0, "failed", _("The solver was interrupted too often."));
    if (review.status === "working") showHeadline([_("The solver is at work…")]);
    if (review.progress) find("#review-progress").setAttribute("value", String(review.progress));
    if (review.coaching && !coached) {
      coached = true;
      showCoaching(reviewBoard, review.coaching);
      if (document.querySelector("#rivals")) showRivals(gameId);
    }
    reviewBoard.showVerdicts(review.timeline);
    if (review.status === "done") showVerdict(review);
    root.dataset.status = review.status;
  }
}

find("#try-again").addEventListener("click", () => location.reload());
try {
  await follow();
} catch (error) {
  showHeadline([_("No review just now"), apiError(error).message]);
  root.dataset.status = "failed";
  find("#try-again").hidden = false;
} finally {
  find("#review-progress").hidden = true;
  document.querySelector("#chances > .loading")?.remove();
}
