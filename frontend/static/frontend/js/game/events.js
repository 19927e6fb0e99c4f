/** Events by which other features' scripts follow the game on the page. */

/**
 * @typedef {import("../board/notation.js").Table & {
 *   id: string, mode: string, kind: string, ranked: boolean,
 *   status: "waiting" | "playing" | "won" | "resigned" | "expired",
 *   seq: number, moves: number, hints: number, undos: number, score: number, progress: number,
 *   clean: boolean, assisted: boolean, sealed: boolean, voided: boolean, paused: boolean, commitment: string,
 *   rules: {hints: boolean, clean_play: boolean},
 *   elapsed_ms: number, remaining_ms: number | null, starts_in_ms?: number | null,
 *   par: number | null, par_final: boolean, difficulty: string | null,
 *   hint?: string | null, hint_purpose?: {message: string}, trail?: import("../board/notation.js").Table[],
 * }} GameState
 */

/**
 * @typedef {object} Controls
 * @property {() => Promise<void>} refresh
 * @property {() => Promise<void>} allSent
 * @property {(seq: number, actions: string[]) => boolean} actFrom
 */

/** @type {Map<string, GameState>} */
const latest = new Map();
/** @type {Controls | undefined} */
let table;

/** Says which game is on the table, if any. @param {Controls | undefined} controls */
export function setTable(controls) {
  table = controls;
  latest.clear();
}

/** @param {"game:state" | "game:finish"} name @param {GameState} state */
export function publish(name, state) {
  latest.set(name, state);
  document.dispatchEvent(new CustomEvent(name, { detail: state }));
}

/** @param {string} name @param {(state: GameState) => void} listener */
function follow(name, listener) {
  document.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  const state = latest.get(name);
  if (state) listener(state);
}

/** Every state that the server confirms. @param {(state: GameState) => void} listener */
export const onState = (listener) => follow("game:state", listener);

/** Each game's final state, once. @param {(state: GameState) => void} listener */
export const onFinish = (listener) => follow("game:finish", listener);

/** Fetch the state again, as when the end of a race unseals the deal. */
export const refreshGame = async () => table?.refresh();

/** Resolves once the server has every action made so far. */
export const allSent = async () => table?.allSent();

/**
 * Play actions as the player would, if the game still stands at `seq`.
 * @param {number} seq @param {string[]} actions @returns {boolean} Whether they were played.
 */
export const actFrom = (seq, actions) => table?.actFrom(seq, actions) ?? false;
