/** Takes the player to the table when they have a game, and back to the page when its round is over. */
import { onState } from "../game/events.js";
import { openGame, openGameById } from "../game/screen.js";
import { cue } from "../site/cue.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { render } from "../site/render.js";
import { drawRail } from "./rail.js";
import { roundPlace } from "./texts.js";
import { isDueAtTable, isInRound, isOver } from "./tournament.js";
/** @import { Tournament } from "./tournament.js" */

/** Long enough to see the last cards fly. */
const LINGER_MS = 2500;

export class Seat {
  /** @type {import("../game/screen.js").OpenScreen | undefined} */
  #screen;
  /** The game that they were last taken to. Whoever has stepped away from it is not taken there again. */
  #game = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #leaving;
  /** @type {Tournament | undefined} */
  #tournament;
  #onChange;

  /** @param {() => void} onChange The player has sat down or got up. */
  constructor(onChange) {
    this.#onChange = onChange;
    onState(() => this.#drawHeadline());
  }

  /** The id of the game that the player was last taken to. */
  get game() {
    return this.#game;
  }

  get atTable() {
    return this.#screen !== undefined;
  }

  /** @param {Tournament} tournament */
  follow(tournament) {
    this.#tournament = tournament;
    const { game, format, part, phase } = tournament;
    if (game && game !== this.#game && isDueAtTable(tournament)) {
      if (phase === "countdown") cue(_("Get ready"));
      this.sit(game);
    }
    const goesOn = part === "in" && (format === "open" ? !isOver(tournament) : isInRound(tournament));
    if (this.atTable && !goesOn) this.#leaving ??= setTimeout(() => this.stand(), LINGER_MS);
    drawRail(find("#rail"), tournament);
    this.#drawHeadline();
  }

  /** @param {string | import("../game/events.js").GameState} game Its id, or its state. */
  sit(game) {
    this.#stay();
    this.#game = typeof game === "string" ? game : game.id;
    this.#screen = typeof game === "string" ? openGameById(game, () => this.stand()) : openGame(game);
    this.#onChange();
  }

  stand() {
    this.#stay();
    this.#screen?.close();
    this.#screen = undefined;
    this.#onChange();
    find("#main").focus();
    scrollTo(0, 0);
  }

  #stay() {
    clearTimeout(this.#leaving);
    this.#leaving = undefined;
  }

  /** Puts the player's place over the heading that the game itself gives its result. */
  #drawHeadline() {
    if (this.#tournament?.board) render("result", { heading: roundPlace(this.#tournament) });
  }
}
