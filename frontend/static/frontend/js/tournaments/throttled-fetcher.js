/** Fetches what a page shows beyond its socket's messages, seldom enough that many viewers do not swamp the server. */
import { apiError, get } from "../site/api.js";

const PAUSE_MS = 2000;
const SPREAD_MS_A_PLAYER = 5;

export class ThrottledFetcher {
  #path = "";
  #stale = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The paths that are being fetched. A busy server is asked for each only once at a time. @type {Set<string>} */
  #fetching = new Set();
  #show;

  /** @param {(answer: any) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** Fetches at once, as after a click. An empty path stops the fetching. @param {string} path */
  open(path) {
    clearTimeout(this.#timer);
    [this.#path, this.#timer] = [path, undefined];
    if (path) this.#fetch();
  }

  /** Fetches soon, after a random wait that grows with the number of players. @param {string} path @param {number} players */
  refresh(path, players) {
    [this.#path, this.#stale] = [path, true];
    if (path) this.#timer ??= setTimeout(() => this.#fetch(), Math.random() * players * SPREAD_MS_A_PLAYER);
  }

  async #fetch() {
    const path = this.#path;
    this.#stale = this.#fetching.has(path);
    this.#timer = setTimeout(() => (this.#stale && this.#path ? this.#fetch() : (this.#timer = undefined)), PAUSE_MS);
    if (!path || this.#stale) return;
    this.#fetching.add(path);
    try {
      const answer = await get(path);
      if (path === this.#path) this.#show(answer);
    } catch (error) {
      const { status } = apiError(error);
      if (!status || status >= 500) this.refresh(this.#path, 0);
    } finally {
      this.#fetching.delete(path);
    }
  }
}
