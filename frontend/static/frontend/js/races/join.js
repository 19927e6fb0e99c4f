/** Joins or creates a race, and reads the mode and pace pickers. */
import { post } from "../site/api.js";
import { findAll } from "../site/dom.js";
import { urls } from "../site/urls.js";

/** Post to a route that seats the player, then open their game if it exists, else the race's page. @param {string} path @param {unknown} [body] */
export async function joinRace(path, body) {
  const race = await post(path, body);
  location.assign(race.game && race.phase !== "finished" ? urls.game(race.game) : urls.race(race.id));
}

/** A picker's checked values, joined as in "spider-2". @param {"mode" | "pace"} picker */
export function picked(picker) {
  return findAll(`[data-${picker}-picker] :checked`)
    .map((input) => input.getAttribute("value"))
    .join("-");
}
