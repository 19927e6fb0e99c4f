/** Keeps a page's live markup, whose prefix is "race", in step with a race. */
import { get, startGame } from "../site/api.js";
import { copyLink } from "../site/copy.js";
import { findAll } from "../site/dom.js";
import { fillMarkup, onAction } from "../site/live-markup.js";
import { LiveSocket } from "../site/socket.js";
import { now, repeat } from "../site/timer.js";
import { urls } from "../site/urls.js";
import { joinRace } from "./join.js";
import { ownStanding } from "./race.js";
import { clock, heading, place, rematchLabel, rematchRequests, summary, terms } from "./texts.js";
/** @import { Race } from "./race.js" */

/** @typedef {Record<string, (race: Race, button: HTMLElement) => Promise<unknown>>} Actions */

const TICK_MS = 250;

/** @type {Actions} */
const ACTIONS = {
  copy: ({ id }) => copyLink(urls.race(id)),
  quick: ({ mode, phase }) => joinRace("races/quick/", { mode }, { replace: phase === "lobby" }),
  rematch: ({ id }) =>
    joinRace(`races/${id}/rematch/`, {}, { watch: async () => urls.race((await get(`races/${id}/`)).rematch ?? id) }),
  "play-on": async ({ game }) => startGame("games/", { deal_of: game, seq: (await get(`games/${game}/`)).seq }),
};

export class RaceView {
  /** @type {Race | undefined} */
  race;
  /** Whether the server has said that the race is gone, as a lobby is once nobody is in it. */
  closed = false;
  /** @type {LiveSocket | undefined} */
  #socket;
  #heardAt = 0;
  #id;
  #page;

  /**
   * @param {string} id
   * @param {object} page
   * @param {(race: Race, before: Race | undefined) => void} page.onRace
   * @param {() => void} page.onShutOut The race is a club's, and the viewer is no longer a member.
   * @param {(race: Race) => Record<string, unknown>} [page.conditions]
   * @param {(race: Race) => Record<string, string>} [page.texts]
   * @param {Actions} [page.actions]
   */
  constructor(id, page) {
    this.#id = id;
    this.#page = page;
    onAction("race", async (name, button) => this.race && { ...ACTIONS, ...page.actions }[name](this.race, button));
    // A page kept for the Back button must not go on holding a place in the queue.
    addEventListener("pagehide", () => this.#socket?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
    repeat(() => {
      this.draw();
      return TICK_MS;
    });
    this.connect();
  }

  get lost() {
    return this.#socket?.status === "lost";
  }

  /** A socket knows who opened it, so a visitor who has just become a guest needs a new one. */
  connect() {
    this.#socket?.close();
    this.#socket = new LiveSocket(`/ws/v1/races/${this.race?.id ?? this.#id}/`, {
      onMessage: (message) => message.type === "race" && this.accept(message),
      onStatus: (_each, code) => {
        this.closed = code === 4404;
        if (code === 4403) this.#page.onShutOut();
      },
    });
  }

  /** @param {Race} race */
  accept(race) {
    const before = this.race;
    this.race = race;
    this.#heardAt = now();
    this.draw();
    this.#page.onRace(race, before);
  }

  draw() {
    const { race } = this;
    if (!race) return;
    const own = ownStanding(race);
    const finished = race.phase === "finished";
    const invited = finished && own && !race.removed && !race.rematch_begun;
    /** @type {Record<string, unknown>} */
    const conditions = {
      finished,
      rematch: invited,
      followed: race.rematch && !invited,
      "cut-off": finished && own?.status === "expired",
      lost: this.lost,
      voided: race.voided,
      "own-voided": own?.voided && !race.voided,
      requested: rematchRequests(race),
      ...this.#page.conditions?.(race),
    };
    /** @type {Record<string, string>} */
    const texts = {
      terms: terms(race),
      heading: heading(race),
      summary: summary(race),
      clock: clock(race, now() - this.#heardAt),
      rematch: rematchLabel(race),
      requests: rematchRequests(race),
      place: place(race),
      ...this.#page.texts?.(race),
    };
    fillMarkup("race", conditions, texts);
    for (const link of findAll("[data-race-link=rematch]"))
      link.setAttribute("href", urls.race(race.rematch ?? race.id));
  }
}
