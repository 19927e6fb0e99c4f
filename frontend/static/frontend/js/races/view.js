/**
 * Keeps a page in step with a race. In its markup, `data-race-when` shows an element while a fact holds,
 * `data-race-words` fills it with text, and `data-race-do` makes it a button for a deed.
 */
import { get, startGame, whileBusy } from "../site/api.js";
import { copy } from "../site/copy.js";
import { findAll, setText } from "../site/dom.js";
import { LiveSocket } from "../site/socket.js";
import { urls } from "../site/urls.js";
import { enter } from "./join.js";
import { clock, heading, isRecorded, news, ownStanding, terms } from "./race.js";

/**
 * @typedef {import("./race.js").Race} Race
 * @typedef {Record<string, (race: Race, button: HTMLElement) => Promise<unknown>>} Deeds
 */

const TICK_MS = 250;

/** @type {Deeds} */
const DEEDS = {
  copy: ({ id }) => copy(location.origin + urls.race(id)),
  quick: ({ mode }) => enter("races/quick/", { mode }),
  rematch: ({ id }) => enter(`races/${id}/rematch/`),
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
   * @param {(race: Race) => Record<string, unknown>} [page.facts]
   * @param {(race: Race) => Record<string, string>} [page.words]
   * @param {Deeds} [page.deeds]
   */
  constructor(id, page) {
    this.#id = id;
    this.#page = page;
    document.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-race-do]");
      const { race } = this;
      if (!(button instanceof HTMLElement) || !race || button.ariaDisabled === "true") return;
      whileBusy(button, () => ({ ...DEEDS, ...page.deeds })[button.dataset.raceDo ?? ""](race, button));
    });
    // A page kept for the Back button must not go on holding a place in the queue.
    addEventListener("pagehide", () => this.#socket?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
    setInterval(() => this.draw(), TICK_MS);
    this.connect();
  }

  /** A socket knows who opened it, so a visitor who has just become a guest needs a new one. */
  connect() {
    this.#socket?.close();
    this.#socket = new LiveSocket(`/ws/v1/races/${this.race?.id ?? this.#id}/`, {
      onMessage: (message) => message.type === "race" && this.accept(message),
      onStatus: (_, code) => (this.closed = code === 4404),
    });
  }

  /** @param {Race} race */
  accept(race) {
    const before = this.race;
    this.race = race;
    this.#heardAt = performance.now();
    this.draw();
    this.#page.onRace(race, before);
  }

  draw() {
    const { race } = this;
    if (!race) return;
    const own = ownStanding(race);
    const finished = race.phase === "finished";
    /** @type {Record<string, unknown>} */
    const facts = {
      finished,
      rematch: finished && own,
      "cut-off": finished && own?.status === "expired",
      lost: this.#socket?.status === "lost",
      ...this.#page.facts?.(race),
    };
    /** @type {Record<string, string>} */
    const words = {
      terms: terms(race),
      heading: heading(race),
      news: news(race),
      clock: clock(race, performance.now() - this.#heardAt),
      rematch: race.standings.some(isRecorded) ? "Race again" : race.rematch ? "Join the rematch" : "Rematch",
      ...this.#page.words?.(race),
    };
    for (const node of findAll("[data-race-when]")) node.toggleAttribute("hidden", !facts[node.dataset.raceWhen ?? ""]);
    for (const node of findAll("[data-race-words]")) setText(node, words[node.dataset.raceWords ?? ""]);
  }
}
