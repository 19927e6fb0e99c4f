/** Keeps a WebSocket connected, and notices when the connection has died silently. */
import { isServerUp } from "./navigation.js";
import { urls } from "./urls.js";

/** @typedef {"connecting" | "open" | "lost" | "ended"} ConnectionStatus */
/**
 * The status is "open" from the first message of each connection, and is reported just before it.
 * @typedef {{onMessage: (message: any) => void, onStatus?: (status: ConnectionStatus, code?: number) => void}} Handlers
 */

const PING_MS = 3000;
const SILENCE_LIMIT_MS = 5000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;
const LONGEST_PROBE_PAUSE_MS = 2000;
/** The codes with which the server closes a socket. */
export const CLOSED = { loggedOut: 4401, forbidden: 4403, notFound: 4404, tooMany: 4429 };
/** After these, connecting again would change nothing. */
const FINAL_CODES = [CLOSED.loggedOut, CLOSED.forbidden, CLOSED.notFound];

export class LiveSocket {
  /** @type {ConnectionStatus} */
  status = "connecting";
  /** How long the last ping took to be answered. */
  latencyMs = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} The next retry or ping. */
  #next;
  /** @type {ReturnType<typeof setTimeout> | undefined} When silence becomes a lost connection. */
  #deadline;
  #failures = 0;
  /** @type {Promise<boolean> | undefined} The probe whose answer is awaited. */
  #probe;
  #pingedAt = 0;
  #listening = new AbortController();
  #url;
  #handlers;

  /** @param {string} path @param {Handlers} handlers */
  constructor(path, handlers) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#handlers = handlers;
    const options = { signal: this.#listening.signal };
    addEventListener("online", () => this.wake(), options);
    addEventListener("offline", () => this.wake(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), options);
    this.#connect();
  }

  /** Gives the connection to other handlers, who are told its status. @param {Handlers} handlers */
  handOver(handlers) {
    this.#handlers = handlers;
    handlers.onStatus?.(this.status);
  }

  /** @param {object} message @returns {boolean} Whether it left; nothing is queued. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Checks the connection now, or retries now, without waiting for a timer. */
  wake() {
    if (this.status === "ended") return;
    if (this.#socket) this.#ping();
    else this.#reconnect();
  }

  /** @param {number} [code] */
  close(code) {
    this.#release();
    this.#listening.abort();
    this.#report("ended", code);
  }

  /** Connects again once HTTP gets through. It tries HTTP first, because Firefox delays a WebSocket by up to a minute after failed ones. */
  async #reconnect(probes = 0) {
    this.#release();
    const probe = (this.#probe = isServerUp());
    const answers = await probe;
    if (probe !== this.#probe) return;
    if (answers) this.#connect();
    else this.#retryIn(Math.min(FIRST_RETRY_MS * 2 ** probes, LONGEST_PROBE_PAUSE_MS), probes + 1);
  }

  /** Plans the next try for a partly random time, so that a restarted server is not met by everyone at once. @param {number} ms */
  #retryIn(ms, probes = 0) {
    this.#next = setTimeout(() => this.#reconnect(probes), ms * (0.5 + Math.random() / 2));
  }

  #connect() {
    this.#release();
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#deadline = setTimeout(() => this.#lose(), SILENCE_LIMIT_MS * 1.6);
    socket.onopen = () => this.#ping();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (FINAL_CODES.includes(code) ? this.close(code) : this.#lose(code));
  }

  #ping() {
    if (!this.send({ type: "ping" })) return;
    this.#pingedAt = performance.now();
    this.#deadline ??= setTimeout(() => this.#lose(), SILENCE_LIMIT_MS);
    clearTimeout(this.#next);
    this.#next = setTimeout(() => this.#ping(), PING_MS);
  }

  /** @param {{type: string, code?: string}} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if (message.type === "pong") {
      this.latencyMs = performance.now() - this.#pingedAt;
      this.#failures = 0;
    }
    // A page that was loaded after the ban names no player, and has told them already.
    if (message.code === "banned" && document.body.dataset.player) location.assign(urls.account_inactive());
    this.#report("open");
    this.#handlers.onMessage(message);
  }

  /** @param {number} [code] */
  #lose(code) {
    this.#release();
    const backOff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retryIn(code === CLOSED.tooMany ? LONGEST_RETRY_MS : backOff);
    this.#report("lost", code);
  }

  #release() {
    clearTimeout(this.#next);
    clearTimeout(this.#deadline);
    this.#deadline = this.#probe = undefined;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {ConnectionStatus} status @param {number} [code] */
  #report(status, code) {
    if (status === this.status && code !== CLOSED.tooMany) return;
    this.status = status;
    this.#handlers.onStatus?.(status, code);
  }
}
