/** Animates cards. The page always holds the final state; an animation only shows the way there. */
import { animationScale } from "../site/preferences.js";
/** @import { Point } from "./layout.js" */

const GLIDE = "cubic-bezier(0.2, 0.85, 0.25, 1)";
const IN_THE_AIR = 100;

/** @type {WeakMap<Element, Animation>} */
const flights = new WeakMap();

/** @param {Point} point */
export const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** @param {Element} node */
export const inFlight = (node) => flights.get(node)?.playState === "running";

/** @param {Element} node */
export const land = (node) => flights.get(node)?.cancel();

/**
 * Animates a card from its old place to the place where it already lies.
 * @param {HTMLElement} node @param {Point} from @param {Point} to Both relative to its parent.
 * @param {{delay?: number, layer?: number}} [options] With a layer, it passes over other cards.
 */
export function glide(node, from, to, { delay = 0, layer } = {}) {
  land(node);
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  // A fan that tightens by a few pixels is not worth a compositor layer for every card.
  if (distance < 5) return;
  const scale = animationScale();
  const duration = Math.min(300, 130 + distance * 0.25) * scale;
  const frames = [{ transform: translate(from) }, { transform: translate(to) }];
  const flight = node.animate(frames, { duration, delay: delay * scale, easing: GLIDE, fill: "backwards" });
  flights.set(node, flight);
  if (layer === undefined) return;
  // A z-index in the keyframes would make the browser animate the card on the main thread.
  node.style.zIndex = String(IN_THE_AIR + layer);
  flight.onfinish = flight.oncancel = () => {
    if (!inFlight(node)) node.style.zIndex = "";
  };
}

/**
 * Sends a card that has left the columns through some points, then removes it.
 * @param {HTMLElement} node @param {Point[]} points Two, or three with a pause at the second.
 * @param {{delay: number, layer: number}} options
 */
export function depart(node, points, { delay, layer }) {
  land(node);
  const [from, via, to] = points.length === 3 ? points : [points[0], ...points];
  const gather = points.length === 3 ? 170 : 0;
  const total = gather + delay + 280;
  const frames = [
    { transform: translate(from), offset: 0, easing: GLIDE },
    { transform: translate(via), offset: gather / total },
    { transform: translate(via), offset: (gather + delay) / total, easing: "cubic-bezier(0.4, 0, 0.2, 1)" },
    { transform: translate(to), offset: 1 },
  ];
  node.style.zIndex = String(IN_THE_AIR + layer);
  const flight = node.animate(frames, { duration: total * animationScale(), fill: "forwards" });
  flights.set(node, flight);
  flight.onfinish = flight.oncancel = () => node.remove();
}

/** Animates the turning of a card that already shows its new side. @param {HTMLElement} node */
export function turnOver(node) {
  node.animate([{ scale: "0.1 1" }, { scale: "1 1" }], { duration: 170 * animationScale(), easing: "ease-out" });
}

/** Keeps an element invisible for a while, until the cards that fly to it have arrived. @param {HTMLElement} node @param {number} delay */
export function appear(node, delay) {
  node.animate([{ opacity: 0 }, { opacity: 1 }], { duration: 1, delay: delay * animationScale(), fill: "backwards" });
}

/** Shakes cards to refuse a move. @param {Element[]} nodes */
export function shake(nodes) {
  const frames = [0, -4, 4, -2, 0].map((x) => ({ translate: `${x}px 0` }));
  for (const node of nodes) node.animate(frames, { duration: 240 * animationScale() });
}

/** Lights up cards to show where they went. Nothing moves, so it is shown under reduced motion too. @param {Element[]} nodes */
export function glow(nodes) {
  for (const node of nodes)
    node.animate([{ backgroundColor: "#ffe9a8", offset: 0 }], { duration: 700, easing: "ease-in" });
}
