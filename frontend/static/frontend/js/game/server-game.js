/** Syncs a game with the server: actions show at once, go out in order, and are resent until acknowledged. */
import { get, post } from "../site/api.js";
import { _ } from "../site/language.js";
import { LiveSocket } from "../site/socket.js";
import { PendingActions } from "./pending-actions.js";
import { Refusal } from "./rules.js";
import { UnsentStore } from "./unsent.js";
/** @import { GameState } from "./events.js" */

/**
 * @typedef {object} Listeners
 * @property {(state: GameState) => void} onState
 * @property {(message: string) => void} onRollback
 * @property {(time: {elapsed_ms: number, remaining_ms: number | null}, latencyMs: number) => void} onTime
 * @property {(status: import("../site/socket.js").ConnectionStatus | "stalled", code?: number) => void} onConnection
 */

/** Refusals after which the same action is sent again. */
const TEMPORARY_CODES = ["unavailable", "rate_limited", "paused"];
const RETRY_MS = 800;

/** @param {string} gameId */
export const socketPath = (gameId) => `/ws/v1/games/${gameId}/`;

/** A game for `mountTable`. */
export class ServerGame extends EventTarget {
  #socket;
  #listeners;
  /** The number of the last action sent on this connection. Null until the connection's first state has come. @type {number | null} */
  #sent = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #stalled = false;
  /**
   * The paused state, if the game was paused while actions were waiting. It shows no cards to check them against, so the queue
   * keeps its last state and nothing is sent until the game is resumed.
   * @type {GameState | undefined}
   */
  #pausedState;
  #statesHeard = 0;
  #store;
  #listening = new AbortController();
  /** @type {(() => void)[]} */
  #awaitingSent = [];

  /**
   * Connects, and queues the actions that an earlier page left unsent. Call `accept` with the state next.
   * @param {GameState} state @param {Listeners} listeners @param {LiveSocket} [socket] The game's, if one is open.
   */
  constructor(state, listeners, socket) {
    super();
    this.mode = state.mode;
    this.#store = new UnsentStore(state.id);
    const unsent = this.#store.read();
    this.#store.takeUp();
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

  /** The latest state that the server has sent. */
  get state() {
    return this.#pausedState ?? this.queue.state;
  }

  /** How many actions the server lacks, apart from hints. */
  get unsentCount() {
    return this.queue.pending.filter(({ seq, action }) => seq > this.state.seq && action !== "hint").length;
  }

  get play() {
    return this.queue.play;
  }

  get paused() {
    return this.state.paused;
  }

  /** Whether the server has closed the socket for good. */
  get closed() {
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

  /** Waits until the server has confirmed every action. @returns {Promise<void>} */
  async allSent() {
    if (this.queue.pending.length) await new Promise((resolve) => this.#awaitingSent.push(() => resolve(null)));
  }

  /** Waits as `allSent` does, but first resumes a game whose pause would keep the actions waiting. */
  async sendAll() {
    if (this.#pausedState) await this.setPaused(false);
    await this.allSent();
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    return this.#ask(() => post(`games/${this.state.id}/${paused ? "pause" : "resume"}/`));
  }

  refresh() {
    return this.#ask(() => get(`games/${this.state.id}/`));
  }

  /** Makes a request, and accepts the state that it answers with. @param {() => Promise<GameState>} request */
  async #ask(request) {
    const heard = this.#statesHeard;
    const state = await request();
    // Pausing does not change `seq`, so an answer that arrives after a newer socket message may be out of date.
    const overtaken = heard !== this.#statesHeard && state.seq <= this.state.seq;
    if (!overtaken && !this.#listening.signal.aborted) this.accept(state);
  }

  /** Throws the Refusal of an action that cannot be played now. @param {string} action */
  check(action) {
    this.queue.check(action);
    if (action === "hint" && !this.connected)
      throw new Refusal("offline", _("A hint needs a connection to the server."));
  }

  /** Plays an action that has passed `check`. @param {string} action */
  act(action) {
    this.queue.add(action);
    this.#flush();
    this.#changed();
  }

  /** Accepts a state from the socket or from the API. @param {GameState} state @param {boolean} [fresh] The first of a connection. */
  accept(state, fresh = false) {
    // An older state is trusted only from a new connection, as after the server was restored from a backup.
    if (state.seq < this.state.seq && !fresh) return this.#changed();
    const { lastSeq } = this.queue;
    const wasHeld = this.#pausedState !== undefined;
    this.#pausedState = state.paused && this.queue.actions.some((action) => action !== "resign") ? state : undefined;
    if (!this.#pausedState) {
      this.#confirm(state);
      // A hint that did not get through would be charged for a table that the player may have left.
      if (fresh || wasHeld) this.queue.dropHints();
    }
    if (fresh || (this.#sent !== null && (wasHeld || this.queue.lastSeq !== lastSeq))) this.#sent = state.seq;
    this.#takeUpOtherTabsActions();
    this.#flush();
    this.#listeners.onTime(state, this.#socket.latencyMs);
    this.#changed();
    this.#listeners.onState(state);
  }

  /** @param {GameState} state */
  #confirm(state) {
    if (this.queue.confirm(state)) return;
    this.#listeners.onRollback(
      state.status === "playing"
        ? _("This game was continued on another device, so your waiting moves were not played.")
        : _("The game ended before your last move arrived."),
    );
  }

  #changed() {
    this.#store.write(this.queue.snapshot);
    this.#report();
  }

  #report() {
    this.dispatchEvent(new Event("change"));
    if (!this.queue.pending.length) for (const resolve of this.#awaitingSent.splice(0)) resolve();
  }

  #followOtherTab() {
    this.#takeUpOtherTabsActions();
    this.#flush();
    this.#report();
  }

  /** Queues the actions that another tab has stored. Any connected tab may send them, since the server plays each number once. */
  #takeUpOtherTabsActions() {
    const unsent = this.#store.readOthers();
    if (!unsent || unsent.state.paused) return;
    const [ours, theirs] = [this.queue, PendingActions.from(unsent)];
    if (theirs.state.seq > ours.state.seq) {
      // A connected tab will hear of that state itself, and look again then.
      if (this.#sent !== null) return;
      this.#confirm(theirs.state);
      if (this.#pausedState && this.#pausedState.seq < theirs.state.seq) this.#pausedState = undefined;
    } else if (!ours.state.paused && !theirs.confirm(ours.stateWithTrail)) return;
    // This tab removes a record whose actions have all been played, since the tab that wrote it may be closed.
    if (!theirs.pending.length) this.#store.takeUp();
    if (!theirs.includes(ours) || theirs.lastSeq <= ours.lastSeq) return;
    if (ours.state.paused) this.#pausedState = ours.state;
    this.queue = theirs;
    this.#store.takeUp();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "pong") this.#listeners.onTime(message, this.#socket.latencyMs);
    else if (message.type === "refused") this.#refused(message);
    else if (message.type === "state") {
      this.#statesHeard++;
      if (message.seq > this.queue.state.seq || message.paused) this.#endStall();
      // A hint's answer can be lost with the connection. Asking again by its number costs nothing.
      const asked = this.queue.pending.find(({ seq, action }) => seq === message.seq && action === "hint");
      if (asked && message.hint === undefined && !message.paused)
        this.#socket.send({ type: "act", seq: asked.seq, action: "hint" });
      this.accept(message, this.#sent === null);
    }
  }

  /** @param {{seq: number | null, code: string, message: string}} refusal */
  #refused({ seq, code, message }) {
    // The state that follows an out_of_step corrects it.
    if (code === "out_of_step" || (code === "paused" && this.paused)) return;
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
    if (this.#sent === null || this.#retry || this.#pausedState) return;
    /** @type {string | undefined} Stops an action from being played after some other in the place of ours. */
    let after;
    for (const { seq, action } of this.queue.pending) {
      if (seq > this.#sent && this.#socket.send({ type: "act", seq, action, after })) this.#sent = seq;
      after = action;
    }
  }
}
