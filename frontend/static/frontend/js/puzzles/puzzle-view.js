/** Shows one puzzle at a time on the table, with its goal, the moves left, and the help that is on offer. */
import { actionInWords } from "../game/narration.js";
import { sound } from "../game/sound.js";
import { mountTable } from "../game/table.js";
import { element, find, findAll, render } from "../site/dom.js";
import { modeLabel } from "../site/format.js";
import { _, ngettext } from "../site/language.js";
import { urls } from "../site/urls.js";
import { PuzzleGame } from "./puzzle-game.js";
import { goalInWords, movesInWords } from "./texts.js";
/** @import { Puzzle } from "./puzzle-game.js" */

/**
 * @typedef {Record<string, {label: string, idea: string, key_move: string}>} ThemeWords
 * @typedef {object} Options
 * @property {ThemeWords} themes
 * @property {string | null} [theme] The one that is being taught or practised.
 * @property {boolean} [strict] There is no help and no second try.
 * @property {(line: string[], solved: boolean) => void} [onAttempt] Runs at the first miss, and when the puzzle is solved.
 * @property {() => void} [onChange]
 * @property {() => unknown} [onNext]
 *
 * @typedef {object} Progress How far a player has got with a puzzle.
 * @property {string[]} [line]
 * @property {boolean} [missed]
 * @property {boolean} [guided] Every move of the solution is pointed out.
 * @property {string} [note] What to say before the first move.
 */

export class PuzzleView {
  /** @type {import("../game/table.js").CardTable | undefined} */
  #table;
  /** @type {Progress} */
  #progress = {};
  /** The line after which the last hint was given. Any change makes a new line. @type {string[] | undefined} */
  #hinted;
  #options;
  /** @type {PuzzleGame | undefined} */
  game;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /** @returns {Progress} */
  get progress() {
    return { ...this.#progress, line: this.game?.locked ? [] : this.game?.line };
  }

  /** @param {Puzzle} puzzle @param {Progress} [progress] */
  show(puzzle, progress = {}) {
    const hadFocus = find(".puzzle-table").contains(document.activeElement);
    this.#table?.unmount();
    render("page", { covered: false });
    const game = (this.game = new PuzzleGame(puzzle));
    this.#progress = { ...progress };
    game.goTo(progress.line ?? []);
    const { strict, onNext } = this.#options;
    const help = {
      undo: () => (game.locked ? this.#step(game, -1) : this.#takeBack("undo")),
      restart: () => (game.closed ? this.#tryAgain(game) : this.#takeBack("restart")),
      hint: () => this.#hint(game),
      solution: () => this.#showSolution(game),
      back: () => this.#step(game, -1),
      forward: () => this.#step(game, 1),
      new: () => this.#mayLeave(game) && onNext?.(),
    };
    const noHelp = {
      undo: () => this.#table?.refuse(_("No move can be taken back here.")),
      skip: () => game.closed || this.#miss(),
    };
    this.#table = mountTable(find("#board"), game, {
      board: { columnsOnly: true },
      commands: strict ? noHelp : help,
      onDraw: () => this.#draw(game),
    });
    game.addEventListener("change", () => this.#judge(game));
    if (hadFocus) this.#table.board.columns[0].focus();
  }

  /** Takes the table away, and shows the page's cover in its place. @param {Record<string, unknown>} values */
  cover(values) {
    this.#table?.unmount();
    this.#table = this.game = undefined;
    render("puzzle", { mode: "" });
    render("page", { covered: true, ...values });
    find("#cover .primary").focus();
  }

  /** @param {PuzzleGame} game */
  #mayLeave(game) {
    return game.solved || this.#progress.missed;
  }

  /** @param {PuzzleGame} game */
  #judge(game) {
    if (game.solved && !game.locked) {
      sound("run");
      this.#options.onAttempt?.(game.line, true);
    } else if (game.failed) this.#miss();
    this.#draw(game);
    if (game.solved || game.failed) findAll(".puzzle-tools .primary:not([hidden])")[0]?.focus();
  }

  #miss() {
    if (this.#progress.missed || !this.game) return;
    this.#progress = { ...this.#progress, missed: true, note: undefined };
    if (this.#options.strict) this.game.locked = true;
    this.#options.onAttempt?.([], false);
    this.#draw(this.game);
  }

  /** @param {"undo" | "restart"} action */
  #takeBack(action) {
    if (this.#table?.act(action)) this.#miss();
  }

  /** @param {PuzzleGame} game */
  #tryAgain(game) {
    game.locked = false;
    this.#progress.missed = true;
    game.goTo([]);
  }

  /** Goes back to the solution's way, if the player has left it, and points out its next move. @param {PuzzleGame} game */
  #hint(game) {
    if (game.closed) return;
    this.#miss();
    game.goTo(game.puzzle.solution.slice(0, game.sharedWithSolution()));
    this.#hinted = game.line;
    this.#draw(game);
  }

  /** @param {PuzzleGame} game */
  #showSolution(game) {
    if (!game.solved) this.#miss();
    this.#progress.missed = game.locked = true;
    game.goTo([]);
    find("[data-command=forward]").focus();
  }

  /** @param {PuzzleGame} game @param {1 | -1} by */
  #step(game, by) {
    const length = game.line.length + by;
    if (length < 0 || length > game.puzzle.par) return;
    sound(by > 0 ? "move" : "back");
    game.goTo(game.puzzle.solution.slice(0, length));
  }

  /** @param {PuzzleGame} game */
  #draw(game) {
    const { puzzle, line, solved, failed, locked, movesLeft } = game;
    const { strict, onChange } = this.#options;
    const stepping = locked && !strict;
    const playing = !locked && !solved;
    const follows = this.#progress.guided && line.every((move, index) => move === puzzle.solution[index]);
    const pointed = !solved && (stepping || follows || this.#hinted === line) ? line.length : undefined;
    this.#table?.board.mark(pointed === undefined ? null : puzzle.solution[pointed]);
    const pip = (/** @type {unknown} */ _each, /** @type {number} */ index) =>
      element("i", { class: `${index < line.length ? "used" : ""} ${index < puzzle.par ? "" : "spare"}` });
    render("puzzle", {
      mode: modeLabel(puzzle.mode),
      goal: goalInWords(puzzle),
      left: ngettext("{count} move left", "{count} moves left", movesLeft),
      pips: Array.from({ length: puzzle.limit }, pip),
      verdict: "",
      link: "",
      ...this.#message(game, pointed),
      undo: !strict && playing && !failed,
      restart: stepping ? solved : !strict && playing && (failed || (this.#progress.missed && line.length > 0)),
      hint: !strict && playing,
      solution: !strict && (playing || (!locked && line.length > puzzle.par)),
      skip: strict,
      stepping,
      forward: stepping && !solved,
      next: !strict && this.#mayLeave(game) && !(playing && line.length > 0 && !failed),
    });
    const main = solved ? "new" : stepping ? "forward" : failed ? "restart" : "";
    for (const button of findAll(".puzzle-tools [data-command]"))
      button.classList.toggle("primary", button.dataset.command === main);
    find("[data-command=undo]").ariaDisabled = find("[data-command=back]").ariaDisabled = String(!line.length);
    const state = stepping ? "watching" : solved ? "solved" : failed || locked ? "failed" : "playing";
    Object.assign(find("#main").dataset, { state, puzzle: puzzle.id });
    onChange?.();
  }

  /** @param {PuzzleGame} game @param {number | undefined} pointed The index of the solution's move that is pointed out. */
  #message(game, pointed) {
    const { puzzle, line, locked } = game;
    const { themes, theme: wanted, strict } = this.#options;
    const theme = wanted ?? puzzle.themes[0];
    const idea = themes[theme]?.idea ?? "";
    if (strict && (game.solved || locked)) return { verdict: game.solved ? _("Solved!") : _("Missed."), text: "" };
    if (game.solved) {
      const lesson = theme && !wanted ? { link: _("Take the lesson"), url: urls["theme-lesson"](theme) } : {};
      if (locked) return { text: idea || _("That reaches the goal."), ...lesson };
      return { verdict: _("Solved!"), text: `${movesInWords(line.length, puzzle.par)} ${idea}`, ...lesson };
    }
    if (game.failed) {
      const verdict = game.movesLeft ? _("No move is possible.") : _("Out of moves.");
      return { verdict, text: _("Try again, or take a hint.") };
    }
    if (pointed !== undefined) {
      const keys = puzzle.themes.filter((_each, index) => puzzle.key_moves[index] === pointed);
      const key = keys.includes(theme) ? theme : keys[0];
      const why = key ? themes[key].key_move : "";
      const move = actionInWords(game.play.table, puzzle.solution[pointed]);
      if (pointed || !idea) return { verdict: why, text: move[0].toLocaleUpperCase() + move.slice(1) };
      const spoken = element("span", { class: "visually-hidden" }, ` ${move}`);
      return { verdict: idea, text: [why || _("Follow the arrow."), spoken] };
    }
    if (puzzle.origin) {
      const text =
        puzzle.origin.played === "deal" ? _("In your game, you dealt here.") : _("In your game, you resigned here.");
      return { text, link: _("Open its review"), url: urls.review(puzzle.origin.game) };
    }
    const par = ngettext("It can be done in {count} move.", "It can be done in {count} moves.", puzzle.par);
    return { text: `${par} ${this.#progress.note ?? (wanted ? idea : "")}` };
  }
}

/** Shows labelled figures in the page's bar. @param {[string, import("../site/dom.js").Content][]} figures */
export function showFigures(figures) {
  render("page", {
    figures: figures.map(([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value))),
  });
}
