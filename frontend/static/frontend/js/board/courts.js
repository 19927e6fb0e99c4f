/** Draws the jacks, queens and kings on a 100 × 140 card, in the suit's colour with brass and one more colour. */

const INK = "#1a2230";
const BRASS = "#e3b04b";
const SKIN = "#fae3c6";
const PAPER = "#fffaf0";

/** How each suit's figures look: their second colour, hair, backdrop, and what they hold. */
const HOUSES = {
  S: { cloth: "#3f6f9e", hair: "#d9dde2", ground: "#dde7ee", holds: ["spear", "lily", "sword"] },
  H: { cloth: "#1f6a63", hair: "#b5651f", ground: "#fbe0d8", holds: ["leaf", "rose", "sword"] },
  D: { cloth: "#4a3a78", hair: "#d79a2f", ground: "#fbeccb", holds: ["spear", "rose", "sceptre"] },
  C: { cloth: "#9a4a2c", hair: "#5a3d2e", ground: "#dfecd9", holds: ["leaf", "lily", "sceptre"] },
};

/** @param {string} fill @param {string} path */
const shape = (fill, path) => `<path fill="${fill}" d="${path}"/>`;
/** @param {string} fill @param {number} x @param {number} y @param {number} radius */
const disc = (fill, x, y, radius) => `<circle fill="${fill}" cx="${x}" cy="${y}" r="${radius}"/>`;
/** @param {string} half */
const mirrored = (half) => `${half}<g transform="matrix(-1 0 0 1 100 0)">${half}</g>`;
/** @param {string} suit @param {number} y @param {number} size */
const badge = (suit, y, size) =>
  `<use href="#suit-${suit}" stroke="none" transform="translate(50 ${y}) scale(${size / 20})"/>`;

const STAFF = shape(BRASS, "M17.8 84h2.4v50h-2.4z");
const STEM = `<path fill="none" stroke="#2f6b45" stroke-width="1.4" d="M19 88v46"/>${shape("#4f9a63", "M19 104q-7-1-7-8 7 1 7 8")}`;

/** @type {Record<string, string>} */
const HELD = {
  sword:
    shape("#eef2f5", "M16.3 113V70l2.7-7 2.7 7v43zM19 71v42") +
    shape(BRASS, "M17.5 116h3v18h-3zM11.5 112.5h15v3.5h-15z"),
  sceptre:
    STAFF +
    shape(BRASS, "M19 66l3 5-3 5-3-5zM15 86h8v2.5h-8z") +
    disc(BRASS, 19, 80, 5.5) +
    disc("currentColor", 19, 80, 2.4),
  spear: STAFF + shape("#eef2f5", "M19 64q8 13 0 21-8-8 0-21v21") + shape("currentColor", "M15.5 86h7v3h-7z"),
  leaf: STEM + shape("#4f9a63", "M19 70q13 12 0 23-13-11 0-23v23M19 86l4-4M19 82l-4-4"),
  rose:
    STEM +
    [0, 72, 144, 216, 288]
      .map((turn) => `<g transform="rotate(${turn} 19 85)">${disc("currentColor", 19, 81, 3.3)}</g>`)
      .join("") +
    disc(BRASS, 19, 85, 2.5),
  lily:
    STEM +
    shape(PAPER, "M19 92q-7-2-7.5-12 7 2 7.5 12 7-2 7.5-12-7 2-7.5 12") +
    shape(BRASS, "M19 92q-6-8 0-17 6 9 0 17"),
};

const NECK = shape(SKIN, "M45 86h10v12l-5 6-5-6z");
const HEAD = shape(SKIN, "M38 62h24v14c0 9-6 15-12 15s-12-6-12-15z");
const FEATURES =
  mirrored(
    `<path fill="none" d="M41 69.5q3-2 6-.3"/><ellipse fill="${INK}" stroke="none" cx="44.3" cy="73" rx="1.2" ry="1.5"/>` +
      `<circle fill="#ee8f7d" opacity=".5" stroke="none" cx="42.3" cy="79" r="2.5"/>`,
  ) + `<path fill="none" d="M50.3 73.5l1.2 6h-2.5"/>`;

/** @typedef {(suit: string, house: {cloth: string, hair: string}) => string} Figure */

/** @type {Figure} */
const king = (suit, { cloth, hair }) =>
  shape("currentColor", "M12 136c0-26 12-38 38-41 26 3 38 15 38 41z") +
  shape(cloth, "M39 98h22v38H39z") +
  mirrored(
    shape(PAPER, "M40 94c-8 1-13 4-17 8 8 7 11 19 11 34h8z") +
      shape(INK, "M32 101l.8 3h-1.6zM37 110l.8 3h-1.6zM37.5 123l.8 3h-1.6z") +
      shape(hair, "M39 61c-6 4-4 12-6 19-2 8 5 11 9 7z"),
  ) +
  HEAD +
  shape(hair, "M38 76c2 6 6 6 12 6s10 0 12-6c3 14-3 24-12 31-9-7-15-17-12-31z") +
  FEATURES +
  mirrored(
    shape(hair, "M50 81c-4-1-6 3-10 2 2 5 8 4 10 1z") + `<path fill="none" stroke-width=".5" d="M44 91q0 5 3 9"/>`,
  ) +
  `<path fill="none" d="M48 88h4"/>` +
  shape(BRASS, "M36 61l-3-16 9 7 8-11 8 11 9-7-3 16z") +
  shape("currentColor", "M35.5 59h29v5.5h-29z") +
  mirrored(disc(PAPER, 33, 44.5, 1.9) + disc(BRASS, 42, 61.7, 1.4)) +
  disc(PAPER, 50, 40.5, 2) +
  disc(BRASS, 50, 61.7, 1.4) +
  disc(BRASS, 50, 119, 7) +
  badge(suit, 119, 9);

/** @type {Figure} */
const queen = (suit, { cloth, hair }) =>
  shape(hair, "M50 55c-14 0-18 10-17 21 1 9-7 13-5 22 1 6 8 8 22 8s21-2 22-8c2-9-6-13-5-22 1-11-3-21-17-21z") +
  shape("currentColor", "M16 136c0-22 8-33 34-38 26 5 34 16 34 38z") +
  shape(cloth, "M36 106h28l-7 30H43z") +
  shape(SKIN, "M45.5 86h9v9c1 3 5 4 10 6-3 14-26 14-29 0 5-2 9-3 10-6z") +
  shape(BRASS, "M35.5 101c3 13 26 13 29 0l4 1.5c-4 17-33 17-37 0z") +
  mirrored(disc(PAPER, 44, 98.5, 1.4) + disc(PAPER, 46.7, 100.7, 1.4) + disc(BRASS, 38, 83, 1.8)) +
  disc(PAPER, 50, 101.7, 1.7) +
  HEAD +
  mirrored(shape(hair, "M50 60c-1 5-7 7-12 13-2-6-1-11 2-13z")) +
  FEATURES +
  `<path fill="#c01a2e" stroke="none" d="M46.5 84q2-2 3.5-.8 1.5-1.2 3.5.8-3.5 4-7 0"/>` +
  shape(BRASS, "M38.5 61l-4-11q6 5 8-3 5 5 7.5-4 2.5 9 7.5 4 2 8 8 3l-4 11q-11.5-4-23 0z") +
  mirrored(disc(PAPER, 34.5, 49, 1.6) + disc(PAPER, 42.5, 46, 1.6)) +
  disc(PAPER, 50, 42, 1.8) +
  shape("currentColor", "M50 50l2.5 3.3-2.5 3.3-2.5-3.3z") +
  disc(BRASS, 50, 124, 6) +
  badge(suit, 124, 8);

/** @type {Figure} */
const jack = (suit, { cloth, hair }) =>
  shape(cloth, "M15 136c0-24 9-35 35-39 26 4 35 15 35 39z") +
  shape("currentColor", "M34 101l16-4 16 4v35H34z") +
  mirrored(shape(BRASS, "M31 102l4-1.5V136h-4z") + shape(hair, "M39 61c-6 4-5 14-6 20 0 5 5 6 10 4z")) +
  NECK +
  mirrored(shape(PAPER, "M44 93l6 8-7 7-6-9z")) +
  HEAD +
  FEATURES +
  `<path fill="none" d="M46.5 84q3.5 2.3 7 0"/>` +
  shape(PAPER, "M57 57c-1-10 6-16 18-14-1 9-8 14-18 14q5-8 12-11") +
  shape("currentColor", "M37 62c-9-3-7-12 5-14 12-2 25 3 24 10l-3 4z") +
  shape(BRASS, "M36.5 60.5q13.5-3 27 0v4.5q-13.5-3-27 0z") +
  disc(cloth, 59, 59, 2.7) +
  disc(BRASS, 50, 119, 7) +
  badge(suit, 119, 9);

export const COURTS = "JQK";
const FIGURES = [jack, queen, king];
const NICHE = "M8 129V62c0-17 16-28 42-28s42 11 42 28v67q0 4-4 4H12q-4 0-4-4z";

export const COURT_DEFINITIONS = `<clipPath id="niche"><path d="${NICHE}"/></clipPath>
  <clipPath id="cameo"><rect y="46" width="100" height="94" rx="8"/></clipPath>`;

/** Returns the SVG of a court card in full, and of its face alone for small cards. @param {string} card */
export function courtArt([rank, suit]) {
  const house = HOUSES[/** @type {keyof HOUSES} */ (suit)];
  const place = COURTS.indexOf(rank);
  const outlined = `fill="currentColor" stroke="${INK}" stroke-width=".8" stroke-linejoin="round" stroke-linecap="round"`;
  const figure = FIGURES[place](suit, house);
  const held = HELD[house.holds[place]] + disc(SKIN, 19, 121, 3.6);
  return {
    detailed: `<g ${outlined}><g clip-path="url(#niche)" ><path fill="${house.ground}" d="${NICHE}"/>
      <circle fill="${PAPER}" stroke="none" opacity=".7" cx="50" cy="72" r="27"/>${figure}${held}</g>
      <path fill="none" stroke="currentColor" d="${NICHE}"/></g>`,
    plain: `<g clip-path="url(#cameo)"><g ${outlined} transform="translate(50 53) scale(1.25) translate(-50 -40)">${figure}</g></g>`,
  };
}
