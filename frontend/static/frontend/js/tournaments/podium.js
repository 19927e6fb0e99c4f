/** Draws the podium, where tied players share a step. */
import { element, fill } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { nameOf } from "./texts.js";

/** The most names that fit above a step, one below the other. */
const MOST_IN_A_COLUMN = 4;

/** @param {HTMLElement} root @param {import("./tournament.js").Tournament} tournament */
export function drawPodium(root, { podium, format }) {
  const steps = podium.map(({ rank, players, standings }) => {
    const names = element("strong", {}, ...standings.flatMap((row) => [element("bdi", {}, nameOf(row)), " "]));
    if (players > standings.length) names.append(_("and {count} more", { count: players - standings.length }));
    const points = format === "knockout" ? "" : ngettext("{count} point", "{count} points", standings[0].points);
    const step = element("span", { class: "podium-step" }, ordinal(rank), element("small", {}, points));
    return element("li", { "data-medal": rank, class: players > MOST_IN_A_COLUMN ? "crowded" : "" }, names, step);
  });
  root.hidden = !steps.length;
  fill(root, element("ol", { class: "podium", "aria-label": _("Podium") }, steps));
}
