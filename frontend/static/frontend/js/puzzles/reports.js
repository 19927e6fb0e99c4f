/** Sends results to the server in order, so that a miss always arrives before the solution that followed it. */
import { apiError, post } from "../site/api.js";
import { _ } from "../site/language.js";
import { toast } from "../site/notices.js";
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

/** @param {string} path @param {unknown} body */
async function deliver(path, body) {
  let dismiss;
  for (;;) {
    try {
      const answer = await post(path, body);
      dismiss?.();
      return answer;
    } catch (error) {
      const { status, message } = apiError(error);
      if (status && status < 502) return void toast(message, { tone: "bad" });
      dismiss ??= toast(_("The server cannot be reached. Keep this page open, and your result will be sent."), {
        busy: true,
      });
      await sleep(RETRY_MS);
    }
  }
}
