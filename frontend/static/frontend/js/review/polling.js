/** Polls the API until a review or an assist is ready. */
import { apiError, get } from "../site/api.js";
import { sleep } from "../site/timer.js";

/**
 * @typedef {"winnable" | "lost" | "unknown"} Verdict
 * @typedef {"waiting" | "working" | "done" | "failed"} JobStatus
 */

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2000;

/**
 * Yields the report as it stands, and again until it is final. A lost connection or a restart only delays it.
 * @template {{status: JobStatus}} Report
 * @param {string} path @param {Report} report
 * @returns {AsyncGenerator<Report>}
 */
export async function* poll(path, report) {
  yield report;
  for (let pause = FIRST_PAUSE_MS; report.status === "waiting" || report.status === "working"; pause *= 1.1) {
    await sleep(Math.min(pause, LONGEST_PAUSE_MS));
    try {
      report = await get(path);
    } catch (error) {
      const { status } = apiError(error);
      if (status >= 400 && status < 500) throw error;
    }
    yield report;
  }
}
