/** The ways into a race. */
import { post } from "../site/api.js";
import { findAll } from "../site/dom.js";
import { urls } from "../site/urls.js";

/** Straight to the table if there is one already. @param {string} path @param {unknown} [body] */
export async function enter(path, body) {
  const race = await post(path, body);
  location.assign(race.game && race.phase !== "finished" ? urls.game(race.game) : urls.race(race.id));
}

/** What a picker's radio buttons say, joined as in a mode's name. @param {"mode" | "pace"} picker */
export function picked(picker) {
  return findAll(`[data-${picker}-picker] :checked`)
    .map((input) => input.getAttribute("value"))
    .join("-");
}
