/** Draws the cards in SVG. Ranks are strokes, not text, so they look the same on every device. */
import { element, findAll } from "../site/dom.js";
import { RANKS, cardName, isKnown } from "./cards.js";
import { COURTS, COURT_DEFINITIONS, courtArt } from "./courts.js";

/** Each suit, centred on the origin and 20 tall. @type {Record<string, string>} */
const SUITS = {
  S: "M0-10C2.5-6 9-2.5 9 2.2 9 5 7 6.8 4.7 6.8c-1.6 0-3-.8-3.8-2C1.1 7.2 2 9 3.6 10h-7.2C-2 9-1.1 7.2-.9 4.8c-.8 1.2-2.2 2-3.8 2C-7 6.8-9 5-9 2.2-9-2.5-2.5-6 0-10z",
  H: "M0 10C-2.5 5.5-9.7 1.5-9.7-4c0-3.2 2.2-5.4 5-5.4C-2.5-9.4-.7-8 0-5.7.7-8 2.5-9.4 4.7-9.4c2.8 0 5 2.2 5 5.4C9.7 1.5 2.5 5.5 0 10z",
  D: "M0-10.4Q3.6-4.6 8.4 0 3.6 4.6 0 10.4-3.6 4.6-8.4 0-3.6-4.6 0-10.4z",
  C: "M-1.6-1.2a4.5 4.5 0 1 1 3.2 0L1.3 0A4.5 4.5 0 1 1 1 3.5C1 7 2 9 3.6 10h-7.2C-2 9-1 7-1 3.5A4.5 4.5 0 1 1-1.3 0z",
};

/** Each rank, in a box of 26 × 28. @type {Record<string, string>} */
const GLYPHS = {
  A: "M2 26 10.5 2 19 26M5 19h11",
  2: "M3 8.5C3 4.5 6 2 10 2s7 2.6 7 6.5C17 15 3 19 3 26h14.5",
  3: "M3.5 2h13L9 11.5c5 0 8.5 2.5 8.5 7.2S14 26 10 26c-3.3 0-6-1.5-7.3-4",
  4: "M14.5 26V2L2 19.5h17",
  5: "M16 2H5L3.8 13c1.5-1.5 3.6-2.3 6-2.3 4.7 0 7.7 3 7.7 7.6S14.3 26 9.8 26c-3 0-5.5-1.2-7-3.5",
  6: "M14 2C7 3.5 2.5 10 2.5 18.5a7.5 7.5 0 0 0 15 0 7.5 7.5 0 0 0-15 0",
  7: "M2.5 2h15l-10 24",
  8: "M10 13a6.3 5.5 0 0 1 0-11 6.3 5.5 0 0 1 0 11 7.5 6.5 0 0 0 0 13 7.5 6.5 0 0 0 0-13",
  9: "M6 26c7-1.5 11.5-8 11.5-16.5a7.5 7.5 0 0 0-15 0 7.5 7.5 0 0 0 15 0",
  T: "M1 5l3.5-3v24M17.5 2c-4 0-6 4-6 12s2 12 6 12 6-4 6-12-2-12-6-12z",
  J: "M8 2h7.5v17c0 4.5-2.5 7-6.5 7s-6-2-6.5-5.5",
  Q: "M11.5 2C5.5 2 2 7 2 14s3.5 12 9.5 12S21 21 21 14 17.5 2 11.5 2zM13 18.5l9 8",
  K: "M3.5 2v24M17.5 2l-14 15M8.5 12l10 14",
};

/** Pips by rank: the heights (0 to 6) of those in the two outer files, then of those in the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [0.5, 5.5]],
  3: [[], [0, 3, 6]],
  4: [[0.5, 5.5], []],
  5: [[0, 6], [3]],
  6: [[0, 3, 6], []],
  7: [[0, 3, 6], [1.5]],
  8: [
    [0, 3, 6],
    [1.5, 4.5],
  ],
  9: [[0, 2, 4, 6], [3]],
  T: [
    [0, 2, 4, 6],
    [1, 5],
  ],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size, turn = 0) =>
  `<use href="#suit-${suit}" transform="translate(${x} ${y}) rotate(${turn}) scale(${size / 20})"/>`;

/** Draws an ace's suit in a spider's web. @param {string} suit */
function aceArt(suit) {
  const strands = Array.from(
    { length: 12 },
    (_each, index) =>
      `<path transform="rotate(${index * 30})" d="M0-27v-15M0-31Q7.2-27 15.5-26.8M0-38Q8.8-33 19-32.9"/>`,
  );
  return `<g transform="translate(50 82)" fill="none" stroke="#c4932f" stroke-width=".7">${strands.join("")}</g>${pip(suit, 50, 82, 40)}`;
}

/** @param {string} card */
function art(card) {
  const [rank, suit] = card;
  if (COURTS.includes(rank)) return courtArt(card);
  const plain = pip(suit, 50, 94, 62);
  if (rank === "A") return { plain, detailed: aceArt(suit) };
  const [outer, middle] = PIPS[rank];
  const size = outer.length > 3 ? 20.5 : 23;
  const file = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((height) => pip(suit, x, 47 + height * 12, size, height > 3 ? 180 : 0)).join("");
  return { plain, detailed: file(27, outer) + file(50, middle) + file(73, outer) };
}

/** @type {Element | undefined} */
let sprite;
/** @type {Map<string, HTMLElement>} */
const faces = new Map();

/** Returns the parts of a card's face. They are drawn on first use, and cloned from then on. @param {string} card */
function faceOf(card) {
  if (!RANKS.includes(card[0]) || !(card[1] in SUITS) || card.length !== 2) throw new Error(`${card} is not a card.`);
  if (!sprite) {
    const suits = Object.entries(SUITS).map(
      ([suit, path]) => `<path id="suit-${suit}" fill="currentColor" d="${path}"/>`,
    );
    sprite = element("div", { class: "deck-sprite", "aria-hidden": "true" });
    sprite.innerHTML = `<svg width="0" height="0"><defs>${suits.join("")}${COURT_DEFINITIONS}</defs></svg>`;
    document.body.append(sprite);
  }
  let face = faces.get(card);
  if (!face) {
    const { plain, detailed } = art(card);
    face = element("div");
    face.innerHTML =
      `<svg class="card-art" viewBox="0 0 100 140" aria-hidden="true"><g class="art-detailed">${detailed}</g><g class="art-plain">${plain}</g></svg>` +
      `<svg class="card-rank" viewBox="0 0 26 28" preserveAspectRatio="none" aria-hidden="true"><path d="${GLYPHS[card[0]]}" fill="none" stroke="currentColor" stroke-width="4.1" stroke-linecap="round" stroke-linejoin="round"/></svg>` +
      `<svg class="card-suit" viewBox="-10 -10 20 20" aria-hidden="true"><path fill="currentColor" d="${SUITS[card[1]]}"/></svg>`;
    faces.set(card, face);
  }
  return face.cloneNode(true).childNodes;
}

/** Shows a face on a card element, or its back for null or an unknown face. @param {HTMLElement} node @param {string | null} card */
export function paint(node, card) {
  if (card && isKnown(card)) {
    node.replaceChildren(...faceOf(card));
    node.dataset.suit = card[1];
    node.role = "img";
    node.ariaLabel = cardName(card);
  } else {
    node.replaceChildren();
    delete node.dataset.suit;
    node.role = node.ariaLabel = null;
  }
}

/** @param {string | null} card */
export function cardElement(card) {
  const node = element("div", { class: "card" });
  paint(node, card);
  return node;
}

/** Fills each `data-cards="9H 8H ?"` element with those cards. @param {ParentNode} [root] */
export function drawCards(root = document) {
  for (const holder of findAll("[data-cards]", root)) {
    holder.replaceChildren(...(holder.dataset.cards ?? "").split(" ").map(cardElement));
  }
}
