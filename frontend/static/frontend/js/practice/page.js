/** Runs the practice page: the choice of difficulty, and the form for one's own position. */
import { drawCards } from "../board/deck.js";
import { ApiError, startGame, whileBusy } from "../site/api.js";
import { find, findAll } from "../site/dom.js";
import { fill } from "../site/render.js";

const difficulty = find("#difficulty");
const form = find("#own-position");
const position = /** @type {HTMLTextAreaElement} */ (find("#position"));
const example = find("[data-example]");

function applyDifficulty() {
  const chosen = find(":checked", difficulty).getAttribute("value") ?? "";
  for (const button of findAll("[data-play]")) button.dataset.difficulty = chosen;
}

/** @param {string} message */
function showError(message) {
  fill(find("#position-error"), message);
  position.ariaInvalid = String(message !== "");
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(find(".primary", form), async () => {
    try {
      await startGame("games/", { position: position.value });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      showError(error.message);
    }
  });
});

example.addEventListener("click", () => {
  position.value = example.dataset.example ?? "";
  showError("");
});

difficulty.addEventListener("change", applyDifficulty);
addEventListener("storage", applyDifficulty);
applyDifficulty();
drawCards();
