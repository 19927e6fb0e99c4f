/** Time for clocks and countdowns, which stays right after the device has slept or the tab was hidden. */

/** The two clocks drift apart by less than this between readings, unless one of them stood still. */
const SLEEP_MS = 1000;

let lead = Date.now() - performance.now();
let slept = 0;

/**
 * Milliseconds that never go back and that include sleep, during which `performance.now()` stops on most systems.
 * A device's clock being set forward looks like sleep, and lasts until the server's next reading.
 */
export function now() {
  const steady = performance.now();
  const before = lead;
  lead = Date.now() - steady;
  if (lead - before > SLEEP_MS) slept += lead - before;
  return steady + slept;
}

/**
 * Call `draw` now, again after as many milliseconds as it returns, and at once when the tab comes back into view.
 * @param {() => number | void} draw Returns nothing when it is done.
 * @returns {() => void} Stops it.
 */
export function repeat(draw) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function run() {
    clearTimeout(timer);
    const wait = draw();
    if (wait === undefined) stop();
    else timer = setTimeout(run, wait);
  }
  function stop() {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", run);
  }
  document.addEventListener("visibilitychange", run);
  run();
  return stop;
}

/**
 * Call `show` with the time left, as each second passes, and last with 0.
 * @param {number} ms @param {(leftMs: number) => void} show @returns {() => void} Stops it.
 */
export function countDown(ms, show) {
  const end = now() + ms;
  return repeat(() => {
    const left = Math.max(0, end - now());
    show(left);
    return left ? (left % 1000) + 1 : undefined;
  });
}

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Wraps `work` so that a call while it is under way shares its result. Use it for whatever fetches on a timer: a request
 * to a busy server keeps retrying, and each further one would add its own retries.
 * @template Result @param {() => Promise<Result>} work @returns {() => Promise<Result>}
 */
export function oneAtATime(work) {
  /** @type {Promise<Result> | undefined} */
  let running;
  return () => (running ??= work().finally(() => (running = undefined)));
}
