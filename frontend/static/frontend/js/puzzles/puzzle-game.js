/** Plays a puzzle by its rules: nothing is dealt, no card turns up, and the moves are limited. */
import { isKnown } from "../board/cards.js";
import { parseMove } from "../board/notation.js";
import { LocalGame } from "../game/local-game.js";
import { Refusal, legalMoves } from "../game/rules.js";
import { _ } from "../site/language.js";
/** @import { Column, Table } from "../board/notation.js" */

/**
 * @typedef {object} Puzzle As `GET puzzles/` gives it.
 * @property {string} id
 * @property {string} mode
 * @property {"turn_card" | "empty_column" | "complete_run" | "win"} goal
 * @property {number} limit
 * @property {number} par
 * @property {Column[]} columns
 * @property {string[]} runs
 * @property {string[]} solution
 * @property {string[]} themes
 * @property {number[]} key_moves
 * @property {{game: string, seq: number, played: string} | null} origin
 */

/** @param {Column | undefined} column */
const isBlocked = (column) => Boolean(column && !column.up.every(isKnown));

/** @param {{columns: Column[]}} table */
const emptyColumns = ({ columns }) => columns.filter(({ up }) => !up.length).length;

/** @type {Record<Puzzle["goal"], (table: Table, start: Puzzle) => boolean>} */
const GOALS = {
  turn_card: (table) => table.columns.some(isBlocked),
  empty_column: (table, start) => emptyColumns(table) > emptyColumns(start),
  complete_run: (table, start) => table.runs.length > start.runs.length,
  win: (table) => emptyColumns(table) === table.columns.length,
};

export class PuzzleGame extends LocalGame {
  /** The moves that led to this table. @type {string[]} */
  line = [];
  /** Set while the player may only watch. */
  locked = false;
  whyFaceDown = _("In a puzzle, a face-down card stays face down, and nothing goes on it.");
  #first = this.play;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const columns = puzzle.columns.map(({ hidden, up }) => ({ down: Array(hidden).fill("?"), up }));
    super({ mode: puzzle.mode, columns, stock: [] }, puzzle.runs);
    this.puzzle = puzzle;
  }

  get solved() {
    return GOALS[this.puzzle.goal](this.play.table, this.puzzle);
  }

  get movesLeft() {
    return this.puzzle.limit - this.line.length;
  }

  /** Whether the goal is not reached, and no more moves can be played. */
  get failed() {
    return !this.solved && (!this.movesLeft || !legalMoves(this.play.table).length);
  }

  get closed() {
    return this.locked || this.solved;
  }

  /** @param {string} action */
  check(action) {
    if (action === "deal") throw new Refusal("malformed", _("A puzzle is solved with moves alone."));
    const move = parseMove(action);
    if (move && !this.movesLeft) throw new Refusal("game_over", _("You have no moves left."));
    if (move && [move.source, move.target].some((index) => isBlocked(this.play.table.columns[index]))) {
      throw new Refusal("not_a_run", this.whyFaceDown);
    }
    return super.check(action);
  }

  /** @param {string} action A move, "undo" or "restart". */
  act(action) {
    this.check(action);
    this.goTo({ undo: this.line.slice(0, -1), restart: [] }[action] ?? [...this.line, action]);
  }

  /** Shows the table that these moves lead to. @param {string[]} line */
  goTo(line) {
    [this.play, this.line] = [this.#first, line];
    for (const move of line) this.play = super.check(move);
    this.dispatchEvent(new Event("change"));
  }

  /** Returns how many of the solution's moves lead to the latest table that the player also passed through. */
  sharedWithSolution() {
    const passed = [this.play.table, ...this.play.trail].map((table) => JSON.stringify(table));
    const model = new PuzzleGame(this.puzzle);
    model.goTo(this.puzzle.solution);
    const onTheWay = model.play.trail.map((table) => JSON.stringify(table));
    return this.puzzle.par - 1 - onTheWay.findIndex((table) => passed.includes(table));
  }
}
