/** Takes the player to the table when they have a game, and back to the page when its round is over. */
import { onState } from "../game/events.js";
import { openGame, openGameById } from "../game/screen.js";
import { callPlayer } from "../site/attention.js";
import { find, render } from "../site/dom.js";
import { _ } from "../site/language.js";
import { drawRail } from "./rail.js";
import { roundPlace } from "./texts.js";
import { hasGameToPlay, isInRound, isOver } from "./tournament.js";
/** @import { Tournament } from "./tournament.js" */

/** Long enough to see the last cards fly. */
const LINGER_MS = 2500;

export class PlayerScreen {
  /** @type {import("../game/screen.js").OpenScreen | undefined} */
  #screen;
  /** The game that the player was last taken to. If they step away from it, they are not taken there again. */
  #game = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #closing;
  /** @type {Tournament | undefined} */
  #tournament;
  #onChange;

  /** @param {() => void} onChange Hears that a game was opened or closed. */
  constructor(onChange) {
    this.#onChange = onChange;
    onState(() => this.#drawHeadline());
  }

  /** The id of the game that the player was last taken to. */
  get game() {
    return this.#game;
  }

  get showsGame() {
    return this.#screen !== undefined;
  }

  /** @param {Tournament} tournament */
  follow(tournament) {
    this.#tournament = tournament;
    const { game, format, part, phase } = tournament;
    if (game && game !== this.#game && hasGameToPlay(tournament)) {
      if (phase === "countdown") callPlayer(_("Get ready"));
      this.openGame(game);
    }
    const goesOn = part === "in" && (format === "open" ? !isOver(tournament) : isInRound(tournament));
    if (this.showsGame && !goesOn) this.#closing ??= setTimeout(() => this.closeGame(), LINGER_MS);
    drawRail(find("#rail"), tournament);
    this.#drawHeadline();
  }

  /** @param {string | import("../game/events.js").GameState} game Its id, or its state. */
  openGame(game) {
    this.#cancelClosing();
    this.#game = typeof game === "string" ? game : game.id;
    this.#screen = typeof game === "string" ? openGameById(game, () => this.closeGame()) : openGame(game);
    this.#onChange();
  }

  closeGame() {
    this.#cancelClosing();
    this.#screen?.close();
    this.#screen = undefined;
    this.#onChange();
    find("#main").focus();
    scrollTo(0, 0);
  }

  #cancelClosing() {
    clearTimeout(this.#closing);
    this.#closing = undefined;
  }

  /** Puts the player's place over the heading that the game itself gives its result. */
  #drawHeadline() {
    if (this.#tournament?.board) render("result", { heading: roundPlace(this.#tournament) });
  }
}
