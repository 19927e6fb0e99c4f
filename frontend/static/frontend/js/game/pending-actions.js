/** Holds the confirmed game and the actions not yet acknowledged, and predicts the game after them. */
import { isKnown } from "../board/cards.js";
import { Refusal, predict } from "./rules.js";
/** @import { Table } from "../board/notation.js" */
/** @import { GameState } from "./events.js" */
/** @import { Play } from "./rules.js" */

/** @typedef {{seq: number, action: string, play: Play}} Pending An action, and the game predicted after it. */
/** @typedef {{state: GameState, play: Play, seen: [string, string][], actions: string[]}} Snapshot */

export class PendingActions {
  /** @type {Pending[]} Numbered on from the confirmed state, with no gap. */
  pending = [];
  /** @type {Map<string, string>} */
  #seen = new Map();
  #confirmed;

  /** @param {GameState} state */
  constructor(state) {
    this.state = state;
    this.#confirmed = playOf(state, state.trail ?? [], null);
  }

  /** @param {Snapshot} snapshot */
  static from({ state, play, seen, actions }) {
    const queue = new PendingActions(state);
    queue.#confirmed = play;
    queue.#seen = new Map(seen);
    queue.#replay(actions);
    return queue;
  }

  /** All that is needed to predict the pending actions again, or null if there are none. @returns {Snapshot | null} */
  get snapshot() {
    const { actions } = this;
    if (!actions.length) return null;
    const trail = this.#confirmed.trail.slice(0, actions.filter((action) => action === "undo").length);
    const state = { ...this.state, trail: undefined };
    return { state, play: { ...this.#confirmed, trail }, seen: [...this.#seen], actions };
  }

  /** The confirmed state, with the tables that undo leads back to. @returns {GameState} */
  get stateWithTrail() {
    return { ...this.state, trail: this.#confirmed.trail };
  }

  /** Tells whether this holds all of another queue's actions, under the same numbers. @param {PendingActions} other */
  includes(other) {
    return other.pending.every(({ seq, action }) => this.pending[seq - this.state.seq - 1]?.action === action);
  }

  get actions() {
    return this.pending.map(({ action }) => action);
  }

  get lastSeq() {
    return this.state.seq + this.pending.length;
  }

  /** The game as the player should see it. */
  get play() {
    return this.pending.at(-1)?.play ?? this.#confirmed;
  }

  /** Returns the game as an action would leave it, or throws a `Refusal`. @param {string} action */
  check(action) {
    // Only the server knows whether a hint is free.
    return { ...predict(this.play, action, this.#seen), hints: this.play.hints };
  }

  /** Queues an action, or throws a `Refusal`. @param {string} action */
  add(action) {
    const entry = { seq: this.lastSeq + 1, action, play: this.check(action) };
    this.pending.push(entry);
    return entry;
  }

  /** Forgets a refused action and all that followed it. @param {number} seq @returns {boolean} Whether it was pending. */
  withdraw(seq) {
    const index = this.pending.findIndex((entry) => entry.seq === seq);
    if (index >= 0) this.pending.length = index;
    return index >= 0;
  }

  dropHints() {
    this.#replay(this.actions.filter((action) => action !== "hint"));
  }

  /**
   * Accepts the server's state, and predicts the unconfirmed actions again. A log entry that changes no card, such as a
   * question to the solver, only renumbers them.
   * @param {GameState} state @returns {boolean} False if actions of ours had to be given up.
   */
  confirm(state) {
    const { actions } = this;
    const steps = state.seq - this.state.seq;
    const plays = [this.#confirmed, ...this.pending.map(({ play }) => play)];
    const played = steps === 0 ? 0 : plays.findLastIndex((play, count) => count <= steps && agrees(play, state));
    const expected = plays[played];
    if (played > 0 && !expected.blind) this.#learn(expected.table, state);
    const trail = state.trail ?? expected?.trail ?? trailAfter(this.#confirmed, state, steps);
    this.#confirmed = playOf(state, trail, this.#confirmed.start);
    this.state = state;
    if (expected) return this.#replay(actions.slice(played));
    this.pending = [];
    return !actions.length;
  }

  /** Queues these actions in place of the pending ones. Returns false if the rules refused one. @param {string[]} actions */
  #replay(actions) {
    this.pending = [];
    try {
      for (const action of actions) this.add(action);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
    return true;
  }

  /**
   * Remembers the faces that turned up, so that playing a move again after an undo need not wait.
   * @param {Table} guess @param {Table} truth
   */
  #learn(guess, truth) {
    if (guess.runs.length !== truth.runs.length) return;
    guess.columns.forEach(({ up }, index) => {
      up.forEach((card, depth) => isKnown(card) || this.#seen.set(card, truth.columns[index].up[depth]));
    });
  }
}

/** @param {GameState} state @param {Table[]} trail @param {Table | null} start @returns {Play} */
function playOf({ columns, stock, runs, undos, moves, hints, status, rules }, trail, start) {
  const table = { columns, stock, runs };
  // A paused game shows no table to go back to.
  const first = undos ? (trail[undos - 1] ?? start) : columns.length ? table : start;
  return { table, trail, start: first, undos, moves, hints, status, rules };
}

/**
 * Works out the tables that undo leads back to, after a change that another tab or the server made.
 * @param {Play} before @param {GameState} state @param {number} steps
 */
function trailAfter(before, state, steps) {
  if (steps < 0 || steps > 1 || !before.table.columns.length) return [];
  return state.undos > before.undos ? [before.table, ...before.trail] : before.trail.slice(before.undos - state.undos);
}

/** Tells whether a state is what our own actions would have led to. @param {Play} guess @param {GameState} state */
function agrees(guess, state) {
  if (guess.moves !== state.moves || guess.undos !== state.undos) return false;
  if (guess.status === "resigned") return state.status === "resigned";
  if (guess.blind) return true;
  if (guess.table.stock !== state.stock || guess.table.columns.length !== state.columns.length) return false;
  // An unseen card can complete a run, which no prediction could have known.
  const guessed = guess.table.columns.some(({ up }) => !up.every(isKnown));
  if (guessed && state.runs.length > guess.table.runs.length) return true;
  return guess.table.columns.every(({ hidden, up }, index) => {
    const real = state.columns[index];
    return (
      hidden === real.hidden &&
      up.length === real.up.length &&
      up.every((card, depth) => !isKnown(card) || card === real.up[depth])
    );
  });
}
