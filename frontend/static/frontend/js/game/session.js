/** Syncs a game with the server: actions show at once, go out in order, and are resent until acknowledged. */
import { LiveSocket } from "../site/socket.js";
import { PendingActions } from "./pending-actions.js";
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

export class Session {
  #socket;
  #listeners;
  /** The last seq written to this connection; null until its first state says where the game stands. @type {number | null} */
  #sent = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #stalled = false;

  /** @param {GameState} state @param {Listeners} listeners */
  constructor(state, listeners) {
    this.queue = new PendingActions(state);
    this.#listeners = listeners;
    this.#socket = new LiveSocket(`/ws/v1/games/${state.id}/`, {
      onMessage: (message) => this.#receive(message),
      onStatus: (status, code) => {
        this.#sent = null;
        listeners.onConnection(status, code);
      },
    });
  }

  get ended() {
    return this.#socket.status === "ended";
  }

  /** Play an action, or throw its Refusal. @param {string} action */
  act(action) {
    this.queue.add(action);
    this.#flush();
    this.#listeners.onChange();
  }

  /** Take a state from the socket or from the API. @param {GameState} state @param {boolean} [fresh] Trusted even if older. */
  accept(state, fresh = false) {
    if (state.seq < this.queue.state.seq && !fresh) return;
    if (!this.queue.confirm(state)) {
      if (this.#sent !== null) this.#sent = state.seq + this.queue.pending.length;
      this.#listeners.onRollback(
        state.status === "playing"
          ? "This game moved on elsewhere, so your last move was not played."
          : "The game ended before your last move arrived.",
      );
    }
    this.#listeners.onTime(state, this.#socket.latencyMs);
    this.#listeners.onChange();
    this.#listeners.onState(state);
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
      this.#sent ??= message.seq;
      this.#flush();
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
      this.#listeners.onChange();
    }
  }

  #endStall() {
    if (this.#stalled) this.#listeners.onConnection("open");
    this.#stalled = false;
  }

  #flush() {
    if (this.#sent === null || this.#retry) return;
    for (const { seq, action } of this.queue.pending) {
      if (seq > this.#sent && this.#socket.send({ type: "act", seq, action })) this.#sent = seq;
    }
  }
}
