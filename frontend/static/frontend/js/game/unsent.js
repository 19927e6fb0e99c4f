/** Keeps a game's unacknowledged actions in the browser, so that they outlast the page. */
import { ApiError } from "../site/api.js";
import { _ } from "../site/language.js";
/** @import { Snapshot } from "./pending-actions.js" */

const PREFIX = "spiderette.unsent.1.";
const KEEP_MS = 31 * 24 * 3_600_000;

/**
 * Throws if this browser holds moves of the game that the server lacks. Call it before a request that would end the game.
 * @param {string} gameId
 */
export function checkAllSent(gameId) {
  if (new UnsentStore(gameId).read()?.actions.some((action) => action !== "hint")) {
    const message = _("Some of your moves have yet to reach the server. Keep the game's table open until they have.");
    throw new ApiError(0, "unsent", message);
  }
}

export class UnsentStore {
  /** False while the browser refuses to store. */
  works = true;
  /** @type {string | null} What this tab last wrote or took up. */
  #own = null;
  /** @type {string | null} */
  #read = null;

  /** @param {string} gameId */
  constructor(gameId) {
    this.key = PREFIX + gameId;
    this.#attempt(forgetOld);
  }

  /** @returns {Snapshot | undefined} */
  read() {
    return this.#attempt(() => {
      this.#read = localStorage.getItem(this.key);
      return parsed(this.#read)?.snapshot;
    });
  }

  /** Reads the record, but only if another tab wrote it. */
  readOthers() {
    return this.#attempt(() => localStorage.getItem(this.key) !== this.#own) ? this.read() : undefined;
  }

  /** Makes the record that was last read this tab's own, so that this tab removes it once it is sent. */
  takeUp() {
    this.#own = this.#read;
  }

  /** Stores the unsent actions. Null removes the record, but only if it is this tab's own. @param {Snapshot | null} snapshot */
  write(snapshot) {
    if (!snapshot && this.#own === null) return;
    this.#attempt(() => {
      const text = snapshot && JSON.stringify({ at: Date.now(), snapshot });
      if (text) localStorage.setItem(this.key, text);
      else if (localStorage.getItem(this.key) === this.#own) localStorage.removeItem(this.key);
      this.#own = text;
    });
  }

  /** @template Result @param {() => Result} work */
  #attempt(work) {
    try {
      this.works = true;
      return work();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.works = false;
      return undefined;
    }
  }
}

/** @param {string | null} text @returns {{at: number, snapshot: Snapshot} | null} */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** Removes the records of games that have not been opened for a month. */
function forgetOld() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    if (Date.now() - (parsed(localStorage.getItem(key))?.at ?? 0) > KEEP_MS) localStorage.removeItem(key);
  }
}
