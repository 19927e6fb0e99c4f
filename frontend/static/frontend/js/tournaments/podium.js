/** Draws the podium, where tied players share a step. */
import { element } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { redraw } from "../site/live-markup.js";
import { nameOf } from "./texts.js";
import { medallists } from "./tournament.js";
import { _, ngettext } from "../site/language.js";

/** @param {HTMLElement} root @param {import("./tournament.js").Tournament} tournament */
export function drawPodium(root, tournament) {
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = medallists(tournament).filter(({ rank }) => rank === place);
    if (!sharing.length) return [];
    const names = element("strong", {}, ...sharing.map((row) => element("bdi", {}, nameOf(row))));
    const points =
      tournament.format === "knockout" ? "" : ngettext("{count} point", "{count} points", sharing[0].points);
    const step = element("span", { class: "podium-step" }, ordinal(place), element("small", {}, points));
    return [element("li", { "data-medal": String(place) }, names, step)];
  });
  root.hidden = !steps.length;
  redraw(root, element("ol", { class: "podium", "aria-label": _("Podium") }, ...steps));
}
