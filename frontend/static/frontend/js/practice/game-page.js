/** Offers to finish a practice game that is certain to be won. */
import { actFrom, allSent, onState } from "../game/events.js";
import { announce } from "../game/narration.js";
import { find } from "../site/dom.js";
import { animationScale } from "../site/preferences.js";
import { sleep } from "../site/timer.js";
import { isAllShowing } from "./finish.js";

const MOVE_MS = 220;
/** With fewer moves to go, the offer would only get in the way. */
const FEWEST_MOVES = 2;
/** The search waits for a lull, so that it never competes with a move for the processor. */
const PAUSE_MS = 700;

const offer = find("#finish");
/** @type {Worker | undefined} */
let worker;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lull;
/** @type {{seq: number, line: string[]} | undefined} */
let found;
let seq = -1;
let finishing = false;

onState((state) => {
  if (state.seq === seq && !state.paused && lull) return;
  const followed = found?.seq === state.seq - 1;
  [seq, found] = [state.seq, undefined];
  clearTimeout(lull);
  worker?.terminate();
  lull = worker = undefined;
  if (finishing || state.status !== "playing" || !isAllShowing(state)) return void (offer.hidden = true);
  // If the offer is on show, search at once, so that it does not stay out of date.
  lull = setTimeout(search, followed ? 0 : PAUSE_MS, state);
});

/** @param {import("../game/events.js").GameState} state */
function search(state) {
  const own = (worker = new Worker(new URL("../practice/finish-worker.js", import.meta.url), { type: "module" }));
  own.onmessage = ({ data: line }) => {
    if (own !== worker) return;
    found = line?.length >= FEWEST_MOVES ? { seq: state.seq, line } : undefined;
    if (found && offer.hidden) announce(find("p", offer).textContent ?? "");
    offer.hidden = !found;
  };
  own.postMessage({ columns: state.columns, stock: 0, runs: state.runs });
}

find("button", offer).addEventListener("click", async () => {
  if (!found) return;
  const { seq: from, line } = found;
  offer.hidden = finishing = true;
  // A move of the player's own, or a pause, ends it.
  for (const [step, action] of line.entries()) {
    if (seq !== from + step || !actFrom(seq, [action])) break;
    await Promise.all([allSent(), sleep(40 + MOVE_MS * animationScale())]);
  }
  finishing = false;
});
