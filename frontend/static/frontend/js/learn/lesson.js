/** Defines the first lesson: thirteen spades in four columns, and what to do with them. */
import { LocalGame } from "../game/local-game.js";
import { Refusal } from "../game/rules.js";
import { _ } from "../site/language.js";

/** @type {import("../game/local-game.js").Position} */
const POSITION = {
  mode: "spiderette-1",
  columns: [
    { down: [], up: ["KS"] },
    { down: ["9S"], up: ["QS"] },
    { down: [], up: ["JS", "TS"] },
    { down: ["8S"], up: ["7S", "6S", "5S"] },
  ],
  stock: ["AS", "2S", "4S", "3S"],
};

/** What the player is asked to do, in order. After the last step, they finish alone. */
const STEPS = [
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

/** A game that takes only the action of its current step, until the steps run out. */
export class Lesson extends LocalGame {
  constructor() {
    super(POSITION);
  }

  get step() {
    return STEPS.at(this.play.moves);
  }

  /** How far the lesson has got, from 0 to 1. The win counts as one more step. */
  get progress() {
    return this.play.status === "won" ? 1 : Math.min(this.play.moves, STEPS.length) / (STEPS.length + 1);
  }

  /** @param {string} action */
  check(action) {
    const next = super.check(action);
    if (this.step && action !== this.step.action)
      throw new Refusal("lesson", _("That is allowed too. For now, follow the lesson."));
    return next;
  }
}
