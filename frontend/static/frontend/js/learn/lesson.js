/** The guided deal: thirteen spades in four columns, and what to do with them. */
import { _ } from "../site/language.js";

/** @type {import("../board/notation.js").Table} */
export const START = {
  columns: [
    { hidden: 0, up: ["KS"] },
    { hidden: 1, up: ["QS"] },
    { hidden: 0, up: ["JS", "TS"] },
    { hidden: 1, up: ["7S", "6S", "5S"] },
  ],
  stock: 4,
  runs: [],
};

/** The faces that are hidden at first, by their places as `game/rules.js` names them. */
export const FACES = new Map([
  ["?c1.0", "9S"],
  ["?c3.0", "8S"],
  ["?s4", "AS"],
  ["?s3", "2S"],
  ["?s2", "4S"],
  ["?s1", "3S"],
]);

/** After the last, the player finishes alone. */
export const STEPS = [
  { action: "2-1", text: _("A card goes onto the next higher card. Tap the queen, or drag it onto the king.") },
  {
    action: "3-1x2",
    text: _("Cards in order and of one suit are a run, and move together. Move the jack onto the queen."),
  },
  {
    action: "4-3x3",
    text: _("Any card or run goes into an empty column. Move the 7 there, to turn up the card beneath."),
  },
  { action: "deal", text: _("When you are stuck, deal. Tap the stock, and every column gets a card.") },
  { action: "undo", text: _("You can take back any move. Press Undo.") },
  { action: "deal", text: _("Now deal again.") },
];
