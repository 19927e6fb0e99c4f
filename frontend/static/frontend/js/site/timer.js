/** Keeps time for clocks and countdowns, also across a device's sleep and in a hidden tab. */

/** The two clocks drift apart by less than this between readings, unless one of them stood still. */
const SLEEP_MS = 1000;

let lead = Date.now() - performance.now();
let slept = 0;

/**
 * Returns milliseconds that never go back. Unlike `performance.now()`, they include sleep. Setting the device's clock forward
 * looks like sleep too, until the server's next reading corrects it.
 */
export function now() {
  const steady = performance.now();
  const before = lead;
  lead = Date.now() - steady;
  if (lead - before > SLEEP_MS) slept += lead - before;
  return steady + slept;
}

/**
 * Calls `draw` now, again after as many milliseconds as it returns, and at once when the tab comes back into view.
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
 * Calls `show` with the time left, as each second passes, and last with 0.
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
