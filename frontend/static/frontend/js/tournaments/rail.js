/** Draws, beside the table, the player's live place, those just ahead and behind, and a knockout's cut. */
import { element, find, progressBar, render } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { nameOf, resultText } from "./texts.js";
import { isFinal } from "./tournament.js";

/** @param {HTMLElement} rail @param {import("./tournament.js").Tournament} tournament */
export function drawRail(rail, tournament) {
  const { board, phase } = tournament;
  rail.hidden = !board?.own;
  if (!board?.own) return;
  const { own, around, players, places: through } = board;
  const final = isFinal(tournament, board.number);
  const cut = final ? null : board.cut;
  const placed = phase !== "countdown" && !own.missed;
  const at = around.findIndex(({ player }) => player === own.player);
  // A phone shows exactly three rows, so that the cards keep their size.
  const first = Math.max(0, Math.min(at - 1, around.length - 3));
  const neighbours = around.map((row, index) => {
    const style = [index === at ? "own" : "", index < first || index > first + 2 ? "far" : ""];
    if (cut !== null && row.rank > cut && !row.missed) style.push("below");
    return element(
      "li",
      { class: style.join(" ") },
      element("span", { class: "muted" }, row.missed ? "" : row.rank),
      element("bdi", {}, index === at ? _("You") : nameOf(row)),
      element("span", {}, row.status === "won" ? resultText(row) : `${row.progress}%`),
      progressBar(row.progress),
    );
  });
  const verdict = !placed || cut === null ? "" : own.rank <= cut ? "above" : "below";
  find(".rail-cut", rail).dataset.verdict = verdict;
  const words = {
    "": _("The top {through} go on", { through }),
    above: _("Going through (top {through})", { through }),
    below: _("Not in the top {through}, who go on", { through }),
  };
  render("rail", {
    place: placed
      ? _("{rank} of {players}", { rank: ordinal(own.rank), players })
      : ngettext("{count} player", "{count} players", players),
    cut: final ? _("The final") : cut !== null && words[verdict],
    neighbours,
  });
}
