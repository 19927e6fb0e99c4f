/** Sends results to the server in order, so that a miss always arrives before the solution that followed it. */
import { apiError, post } from "../site/api.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
import { forgetResult, keepResult, newKey } from "../site/offline-store.js";
import { sentElsewhere } from "../site/offline.js";
import { sleep } from "../site/timer.js";

const RETRY_MS = 3000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Posts a result once all earlier ones have arrived. It retries while the server is away, which is safe as the server counts
 * each result once.
 * @param {string} path @param {unknown} body @returns {Promise<any>} The answer, or nothing after a refusal, which it shows.
 */
export const report = (path, body) => (queue = queue.then(() => deliver(path, body)));

/**
 * Reports an attempt at one puzzle. The browser keeps it until it has arrived, so that a later page can still send it.
 * @param {string | undefined} puzzle @param {string[]} line
 */
export function reportAttempt(puzzle, line) {
  const key = newKey();
  sentElsewhere.add(key);
  const isKept = keepResult("attempts", { key, puzzle, line });
  queue = queue.then(() => deliver(`puzzles/${puzzle}/attempts/`, { line }, isKept));
  return /** @type {Promise<any>} */ (queue).finally(() => forgetResult(key));
}

/** @param {string} path @param {unknown} body */
async function deliver(path, body, isKept = false) {
  const notice = isKept
    ? _("The server cannot be reached. Your result is kept, and will be sent later.")
    : _("The server cannot be reached. Keep this page open, and your result will be sent.");
  let dismiss;
  for (;;) {
    try {
      const answer = await post(path, body);
      dismiss?.();
      return answer;
    } catch (error) {
      const { status, message } = apiError(error);
      if (status && status < 502) return void toast(message, { tone: "bad" });
      dismiss ??= toast(notice, { busy: true });
      await sleep(RETRY_MS);
    }
  }
}
