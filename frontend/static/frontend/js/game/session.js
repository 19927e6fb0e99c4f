/** Syncs a game with the server: actions show at once, go out in order, and are resent until acknowledged. */
import { LiveSocket } from "../site/socket.js";
import { PendingActions } from "./pending-actions.js";
import { Refusal } from "./rules.js";
import { UnsentStore } from "./unsent.js";
import { _ } from "../site/language.js";
/** @import { GameState } from "./events.js" */

/**
 * @typedef {object} Listeners
 * @property {() => void} onChange The game to show has changed, or may have.
 * @property {(state: GameState) => void} onState
 * @property {(message: string) => void} onRollback
 * @property {(time: {elapsed_ms: number, remaining_ms: number | null}, latencyMs: number) => void} onTime
 * @property {(status: import("../site/socket.js").ConnectionStatus | "stalled", code?: number) => void} onConnection
 */

/** Refusals after which the same action is sent again. */
const TEMPORARY_CODES = ["unavailable", "rate_limited"];
const RETRY_MS = 800;

/** @param {string} gameId */
export const socketPath = (gameId) => `/ws/v1/games/${gameId}/`;

export class Session {
  #socket;
  #listeners;
  /** The last seq written to this connection; null until its first state says where the game stands. @type {number | null} */
  #sent = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #stalled = false;
  #store;
  #listening = new AbortController();
  /** @type {(() => void)[]} */
  #awaitingSent = [];

  /**
   * Takes up the actions that an earlier page left unsent. `accept` the state next.
   * @param {GameState} state @param {Listeners} listeners @param {LiveSocket} [socket] The game's, if one is open.
   */
  constructor(state, listeners, socket) {
    this.#store = new UnsentStore(state.id);
    const unsent = this.#store.read();
    this.queue = unsent ? PendingActions.from(unsent) : new PendingActions(state);
    this.#listeners = listeners;
    const { signal } = this.#listening;
    /** @type {import("../site/socket.js").Handlers} */
    const handlers = {
      onMessage: (message) => this.#receive(message),
      onStatus: (status, code) => {
        this.#sent = null;
        this.#stalled = false;
        if (!signal.aborted) listeners.onConnection(status, code);
      },
    };
    this.#socket = socket ?? new LiveSocket(socketPath(state.id), handlers);
    socket?.handOver(handlers);
    addEventListener("storage", ({ key }) => key === this.#store.key && this.#followOtherTab(), { signal });
  }

  get ended() {
    return this.#socket.status === "ended";
  }

  /** Whether an answer can be expected soon. */
  get connected() {
    return this.#sent !== null && !this.#stalled;
  }

  /** Whether unsent actions would outlast the page. */
  get kept() {
    return this.#store.works;
  }

  close() {
    this.#listening.abort();
    clearTimeout(this.#retry);
    this.#socket.close();
  }

  /** Resolves once nothing is pending. @returns {Promise<void>} */
  async allSent() {
    if (this.queue.pending.length) await new Promise((resolve) => this.#awaitingSent.push(() => resolve(null)));
  }

  /** Throws the Refusal of an action that cannot be played now. @param {string} action */
  check(action) {
    this.queue.check(action);
    if (action === "hint" && !this.connected)
      throw new Refusal("offline", _("A hint needs a connection to the server."));
  }

  /** Play an action that has passed `check`. @param {string} action */
  act(action) {
    this.queue.add(action);
    this.#flush();
    this.#changed();
  }

  /** Take a state from the socket or from the API. @param {GameState} state @param {boolean} [fresh] The first of a connection. */
  accept(state, fresh = false) {
    // An older state is trusted only from a new connection, as after the server was restored from a backup.
    if (state.seq < this.queue.state.seq && !fresh) return this.#changed();
    const { lastSeq } = this.queue;
    const kept = this.queue.confirm(state);
    // A hint that did not get through would be charged for a table that the player may have left.
    if (fresh) this.queue.dropHints();
    if (fresh || (this.#sent !== null && this.queue.lastSeq !== lastSeq)) this.#sent = state.seq;
    this.#flush();
    if (!kept) {
      this.#listeners.onRollback(
        state.status === "playing"
          ? _("This game moved on elsewhere. Moves still unsent by then were not played.")
          : _("The game ended before your last move arrived."),
      );
    }
    this.#listeners.onTime(state, this.#socket.latencyMs);
    this.#changed();
    this.#listeners.onState(state);
  }

  #changed() {
    this.#store.write(this.queue.snapshot);
    this.#listeners.onChange();
    if (!this.queue.pending.length) for (const resolve of this.#awaitingSent.splice(0)) resolve();
  }

  /** Without a connection, tabs share one queue through the store. The server plays each number once. */
  #followOtherTab() {
    if (this.#sent !== null) return;
    const unsent = this.#store.read();
    if (!unsent || unsent.state.seq < this.queue.state.seq) return;
    this.queue = PendingActions.from(unsent);
    this.#listeners.onChange();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "pong") this.#listeners.onTime(message, this.#socket.latencyMs);
    else if (message.type === "refused") this.#refused(message);
    else if (message.type === "state") {
      if (message.seq > this.queue.state.seq) this.#endStall();
      // A hint's answer can be lost with the connection. Asking again by its number costs nothing.
      const asked = this.queue.pending.find(({ seq, action }) => seq === message.seq && action === "hint");
      if (asked && message.hint === undefined) this.#socket.send({ type: "act", seq: asked.seq, action: "hint" });
      this.accept(message, this.#sent === null);
    }
  }

  /** @param {{seq: number | null, code: string, message: string}} refusal */
  #refused({ seq, code, message }) {
    // The state that follows an out_of_step corrects it.
    if (code === "out_of_step") return;
    if (TEMPORARY_CODES.includes(code)) {
      if (!this.queue.pending.length) return;
      this.#stalled = true;
      this.#listeners.onConnection("stalled");
      this.#retry ??= setTimeout(() => {
        this.#retry = undefined;
        if (this.#sent !== null) this.#sent = this.queue.state.seq;
        this.#flush();
      }, RETRY_MS);
    } else if (seq !== null && this.queue.withdraw(seq)) {
      this.#sent = seq - 1;
      this.#endStall();
      this.#listeners.onRollback(message);
      this.#changed();
    }
  }

  #endStall() {
    if (this.#stalled) this.#listeners.onConnection("open");
    this.#stalled = false;
  }

  #flush() {
    if (this.#sent === null || this.#retry) return;
    /** @type {string | undefined} Stops an action from being played after some other in the place of ours. */
    let after;
    for (const { seq, action } of this.queue.pending) {
      if (seq > this.#sent && this.#socket.send({ type: "act", seq, action, after })) this.#sent = seq;
      after = action;
    }
  }
}
