/** Keeps a page's live markup, whose prefix is "tournament", in step with a tournament. */
import { fillMarkup } from "../site/live-markup.js";
import { LiveSocket } from "../site/socket.js";
import { now, repeat } from "../site/timer.js";
import { clock, heading, terms, titleOf } from "./texts.js";
import { takesPlayers } from "./tournament.js";
import { _, ngettext } from "../site/language.js";
/** @import { Tournament } from "./tournament.js" */

const TICK_MS = 250;

export class TournamentView {
  /** @type {LiveSocket | undefined} */
  #socket;
  #heardAt = now();
  #page;

  /**
   * @param {any} seen The tournament as the API gives it, which stands in until the socket's first message.
   * @param {object} page
   * @param {(tournament: Tournament, before: Tournament | undefined) => void} page.onTournament
   * @param {(tournament: Tournament) => Record<string, unknown>} page.conditions
   * @param {(tournament: Tournament) => Record<string, string>} page.texts
   */
  constructor(seen, page) {
    /** @type {Tournament} */
    this.tournament = { leaders: [], podium: [], own: null, around: [], board: null, ...seen };
    this.heard = false;
    this.#page = page;
  }

  start() {
    addEventListener("pagehide", () => this.#socket?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
    repeat(() => {
      this.draw();
      return TICK_MS;
    });
    this.connect();
  }

  /** A socket knows who opened it, so a visitor who has just become a guest needs a new one. */
  connect() {
    this.#socket?.close();
    this.#socket = new LiveSocket(`/ws/v1/tournaments/${this.tournament.id}/`, {
      onMessage: (message) => message.type === "tournament" && this.#accept(message),
    });
  }

  /** @param {Tournament} tournament */
  #accept(tournament) {
    const before = this.heard ? this.tournament : undefined;
    [this.tournament, this.heard, this.#heardAt] = [tournament, true, now()];
    this.#page.onTournament(tournament, before);
    this.draw();
  }

  draw() {
    const { tournament } = this;
    const { label, time } = clock(tournament, now() - this.#heardAt);
    const conditions = {
      lost: this.#socket?.status === "lost",
      shut: this.#socket?.status === "ended",
      timed: time,
      inviting: takesPlayers(tournament),
      finished: tournament.phase === "finished",
    };
    const texts = {
      name: titleOf(tournament),
      terms: terms(tournament),
      // The winner's name comes with the socket's first message.
      heading: tournament.phase === "finished" && !this.heard ? _("Finished") : heading(tournament),
      players: ngettext("{count} player", "{count} players", tournament.players),
      "clock-label": label,
      clock: time,
    };
    fillMarkup(
      "tournament",
      { ...conditions, ...this.#page.conditions(tournament) },
      { ...texts, ...this.#page.texts(tournament) },
    );
  }
}
