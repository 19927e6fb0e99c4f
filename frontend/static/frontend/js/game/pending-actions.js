/** Holds the confirmed game and the actions not yet acknowledged, and predicts the game after them. */
import { isKnown } from "../board/cards.js";
import { Refusal, predict } from "./rules.js";
/** @import { Table } from "../board/notation.js" */
/** @import { GameState } from "./events.js" */
/** @import { Play } from "./rules.js" */

/** @typedef {{seq: number, action: string, play: Play}} Pending An action, and the game predicted after it. */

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

  /** The game as the player should see it. */
  get play() {
    return this.pending.at(-1)?.play ?? this.#confirmed;
  }

  /** The game as an action would leave it; throws its Refusal. @param {string} action */
  check(action) {
    return predict(this.play, action, this.#seen);
  }

  /** Queue an action, or throw its Refusal. @param {string} action */
  add(action) {
    const entry = { seq: this.state.seq + this.pending.length + 1, action, play: this.check(action) };
    this.pending.push(entry);
    return entry;
  }

  /** Forget a refused action and all that followed it. @param {number} seq @returns {boolean} Whether it was pending. */
  withdraw(seq) {
    const index = this.pending.findIndex((entry) => entry.seq === seq);
    if (index >= 0) this.pending.length = index;
    return index >= 0;
  }

  /**
   * Accept the server's state, and predict again whatever is still in flight.
   * @param {GameState} state @returns {boolean} False if actions of ours had to be given up.
   */
  confirm(state) {
    const steps = state.seq - this.state.seq;
    const expected = this.pending[steps - 1]?.play;
    const ours = expected !== undefined && agrees(expected, state);
    if (ours && !expected.blind) this.#learn(expected.table, state);
    const trail = state.trail ?? (ours ? expected.trail : trailAfter(this.#confirmed, state, steps));
    const undecided = ours || steps === 0 ? this.pending.slice(steps) : [];
    // The server's own entries, such as the end of time, may have come after all of ours.
    const allPlayed = !this.pending.length || (steps > this.pending.length && agrees(this.play, state));
    const kept = ours || steps === 0 || allPlayed;
    this.#confirmed = playOf(state, trail, this.#confirmed.start);
    this.state = state;
    this.pending = [];
    try {
      for (const { action } of undecided) this.add(action);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
    return kept;
  }

  /** Remember turned faces, so that playing a move again after an undo need not wait. @param {Table} guess @param {Table} truth */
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
  return { table, trail, start: undos ? (trail[undos - 1] ?? start) : table, undos, moves, hints, status, rules };
}

/** The way back after a change that another tab, or the server, made. @param {Play} before @param {GameState} state @param {number} steps */
function trailAfter(before, state, steps) {
  if (steps < 0 || steps > 1) return [];
  return state.undos > before.undos ? [before.table, ...before.trail] : before.trail.slice(before.undos - state.undos);
}

/** Whether a state is what our own actions would have led to. @param {Play} guess @param {GameState} state */
function agrees(guess, state) {
  if (guess.moves !== state.moves || guess.hints !== state.hints || guess.undos !== state.undos) return false;
  if (guess.status === "resigned") return state.status === "resigned";
  if (guess.blind) return true;
  if (guess.table.stock !== state.stock) return false;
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
