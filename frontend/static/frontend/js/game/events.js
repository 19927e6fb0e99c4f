/** Lets other features' scripts follow and steer the server's game that is open on the page. */
import { _ } from "../site/language.js";

/**
 * @typedef {import("../board/notation.js").Table & {
 *   id: string, mode: string, kind: string, ranked: boolean,
 *   status: "waiting" | "playing" | "won" | "resigned" | "expired",
 *   seq: number, moves: number, hints: number, undos: number, score: number, progress: number,
 *   clean: boolean, assisted: boolean, sealed: boolean, voided: boolean, paused: boolean, commitment: string,
 *   rules: {hints: boolean, clean_play: boolean},
 *   elapsed_ms: number, remaining_ms: number | null, starts_in_ms?: number | null,
 *   par: number | null, par_final: boolean, stars?: number | null, moves_for_next_star?: number | null,
 *   difficulty: string | null,
 *   hint?: string | null, hint_purpose?: {message: string}, trail?: import("../board/notation.js").Table[],
 * }} GameState
 */

/** @typedef {{game: import("./server-game.js").ServerGame, table: import("./table.js").CardTable}} OpenGame */

/** @type {OpenGame | undefined} */
let open;
/** @type {GameState | undefined} */
let latest;
const states = new EventTarget();

/** Notes which game is open, if any. @param {OpenGame | undefined} parts */
export function setOpenGame(parts) {
  [open, latest] = [parts, undefined];
}

/** @param {GameState} state */
export function publishState(state) {
  latest = state;
  states.dispatchEvent(new CustomEvent("state", { detail: state }));
}

/** Calls `listener` with the latest state that the server has confirmed, and with each later one. @param {(state: GameState) => void} listener */
export function onState(listener) {
  states.addEventListener("state", (event) => listener(/** @type {CustomEvent} */ (event).detail));
  if (latest) listener(latest);
}

/** Fetches the state again. A failure does no harm, since the socket sends the state when it reconnects. */
export const refreshGame = async () => open?.game.refresh().catch(() => {});

/** Waits until the server has every action made so far. */
export const allSent = async () => open?.game.allSent();

/**
 * Plays actions as the player would, if the game still stands at `seq`.
 * @param {number} seq @param {string[]} actions @returns {boolean} Whether they were played.
 */
export function actFrom(seq, actions) {
  if (!open) return false;
  const { game, table } = open;
  if (seq === game.queue.state.seq && !game.queue.pending.length) return actions.every((action) => table.act(action));
  table.refuse(_("The game has moved on since then. Ask again."));
  return false;
}
