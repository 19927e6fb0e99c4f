/** Runs the review page. It shows the game as it looked at the time, and then the verdict of the solver, which sees every card. */
import { ApiError, apiError, get, post } from "../site/api.js";
import { find, pageData, render } from "../site/dom.js";
import { _ } from "../site/language.js";
import { showCoaching } from "./coaching.js";
import { hindsightOf } from "./hindsight.js";
import { poll } from "./polling.js";
import { ReviewBoard } from "./review-board.js";
import { showRivals } from "./rivals.js";
/** @import { Review } from "./hindsight.js" */

const root = find("#review");
const gameId = root.dataset.game ?? "";
const reviewBoard = new ReviewBoard(gameId, pageData("position"), pageData("log"));

/** @param {Review} review */
function showHindsight(review) {
  const lines = review.moments.map(({ seq, line }) => {
    const words = _("A way to win from move {number}", { number: reviewBoard.frames[seq].moves + 1 });
    return reviewBoard.button(words, () => reviewBoard.showLine(seq, line, _("A way to win")));
  });
  render("hindsight", { ready: true, text: hindsightOf(review, reviewBoard.frames), lines });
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
    if (review.progress) find("#review-progress").setAttribute("value", String(review.progress));
    if (review.coaching && !coached) {
      coached = true;
      showCoaching(reviewBoard, review.coaching);
      if (document.querySelector("#rivals")) showRivals(gameId);
    }
    reviewBoard.showVerdicts(review.timeline);
    if (review.status === "done") showHindsight(review);
    root.dataset.status = review.status;
  }
}

find("#try-again").addEventListener("click", () => location.reload());
try {
  await follow();
} catch (error) {
  render("review", { headline: apiError(error).message });
  root.dataset.status = "failed";
  find("#try-again").hidden = false;
} finally {
  find("#review-progress").hidden = true;
}
