/** Draws the arrow that points out a move. */
import { svgElement } from "../site/dom.js";

/**
 * @param {import("./layout.js").Layout} layout
 * @param {import("./layout.js").Point} from @param {import("./layout.js").Point} to The two cards' corners.
 * @param {string} letter To tell it from other arrows, or "".
 */
export function arrow({ cardWidth, cardHeight }, from, to, letter) {
  const [x1, y1] = [from.x + cardWidth / 2, from.y + cardHeight * 0.15];
  const [x2, y2] = [to.x + cardWidth / 2, to.y + cardHeight * 0.6];
  const [bendX, bendY] = [(x1 + x2) / 2, Math.max(y1, y2) + Math.min(Math.abs(x2 - x1) * 0.25, cardHeight * 0.6)];
  const heading = Math.atan2(y2 - bendY, x2 - bendX);
  const barb = (/** @type {number} */ turn) =>
    `${x2 - 13 * Math.cos(heading + turn)} ${y2 - 13 * Math.sin(heading + turn)}`;
  const d = `M${x1} ${y1}Q${bendX} ${bendY} ${x2} ${y2}M${barb(0.5)}L${x2} ${y2} ${barb(-0.5)}`;
  const line = svgElement("path", { d });
  const [x, y] = [(x1 + 2 * bendX + x2) / 4, (y1 + 2 * bendY + y2) / 4];
  const label = letter && [svgElement("circle", { cx: x, cy: y, r: 9 }), svgElement("text", { x, y }, letter)];
  return svgElement("svg", { class: "move-arrow", "aria-hidden": "true" }, line, line.cloneNode(), label);
}
