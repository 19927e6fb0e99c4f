/** Joins or creates a race. */
import { ApiError, post } from "../site/api.js";
import { goTo } from "../site/navigation.js";
import { urls } from "../site/urls.js";

const NO_SEAT = ["race_started", "race_full", "removed"];

/**
 * Posts to a route that seats the player. Then it opens their game if there is one, or else the race's page.
 * @param {string} path @param {unknown} [body]
 * @param {object} [options]
 * @param {boolean} [options.replace] For a page that Back must skip, as its lobby closes.
 * @param {() => string | Promise<string>} [options.watch] Where to watch instead, if there is no seat to be had.
 */
export async function joinRace(path, body, { replace = false, watch } = {}) {
  try {
    const race = await post(path, body);
    const url = race.game && race.phase !== "finished" ? urls.game(race.game) : urls.race(race.id);
    goTo(url, { replace });
  } catch (error) {
    if (!(watch && error instanceof ApiError && NO_SEAT.includes(error.code))) throw error;
    goTo(await watch());
  }
}
