/** Fits the table's markup to a game, and clears it for the next one. */
import { find, findAll, setText } from "../site/dom.js";
import { gradeLabel, modeLabel } from "../site/format.js";
import { urls } from "../site/urls.js";
import { _ } from "../site/language.js";
/** @import { GameState } from "./events.js" */

/** Give the table the whole screen. Toasts move into it, where its styles keep them off the cards. */
export function showTable() {
  document.body.classList.add("game-page");
  find("#game").hidden = false;
  find("#game > .game").append(find("#toasts"));
}

export function hideTable() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.closest("#game") || dialog.role === "alertdialog") dialog.close();
  }
  // A new element has none of the last game's cards, focus or listeners.
  const board = find("#board");
  board.removeAttribute("class");
  board.replaceWith(board.cloneNode());
  find("#narration").replaceChildren();
  document.body.append(find("#toasts"));
  find("#game").hidden = true;
  document.body.classList.remove("game-page");
}

/** @param {GameState} state */
export function describeGame(state) {
  const { id, mode, seq, status, difficulty, commitment } = state;
  const root = find("#game");
  const table = find("#table");
  const isNew = table.dataset.gameId !== id;
  Object.assign(table.dataset, { gameId: id, seq, status });
  find("#progress").setAttribute("value", String(state.progress));
  for (const node of findAll("[data-voided]", root)) node.hidden = !state.voided;
  for (const node of findAll("#paused", root)) node.hidden = !state.paused;
  if (!isNew) return;

  /** @type {Record<string, string>} */
  const facts = {
    mode: modeLabel(mode),
    details: [
      "",
      ...(difficulty ? [gradeLabel(difficulty)] : []),
      _("deal {code}", { code: commitment.slice(0, 8) }),
    ].join(" · "),
    commitment,
  };
  for (const node of findAll("[data-fact]", root)) setText(node, facts[node.dataset.fact ?? ""]);
  for (const name of /** @type {const} */ (["replay", "review", "proof"])) {
    find(`[data-link=${name}]`, root).setAttribute("href", urls[name](id));
  }
  for (const button of findAll("[data-deal-of]", root)) button.dataset.dealOf = id;
  for (const button of findAll("[name=game]", root)) button.setAttribute("value", id);
  find("[data-command=hint]", root).hidden = !state.rules.hints;
}
