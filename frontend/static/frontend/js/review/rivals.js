/** Sets the players of one race, round or duel side by side. */
import { drawChart } from "../charts/chart.js";
import { apiError, get, post } from "../site/api.js";
import { onPress } from "../site/buttons.js";
import { element, fill, find } from "../site/dom.js";
import { _, ngettext } from "../site/language.js";
import { urls } from "../site/urls.js";
import { figuresOf } from "./summary.js";

/**
 * @typedef {object} Rival
 * @property {string} game
 * @property {string} player
 * @property {string} status
 * @property {number} moves
 * @property {import("./polling.js").JobStatus | null} review
 * @property {import("./coaching.js").Coaching | null} coaching
 */

const POLL_MS = 1000;

/** @param {Rival} rival */
const isAwaited = ({ review, coaching }) => !coaching && (review === "waiting" || review === "working");

/**
 * Fills `review/rivals.html`.
 * @param {string} gameId
 * @param {{ask?: boolean, names?: Record<string, string>}} [options] `ask` has missing reviews made at once. `names` are by game.
 */
export async function showRivals(gameId, { ask = false, names = {} } = {}) {
  const path = `games/${gameId}/review/rivals/`;
  /** @param {Promise<{results: Rival[]}>} answer */
  const follow = async (answer) => {
    const { results } = await answer;
    draw(
      results.map((each) => ({ ...each, player: names[each.game] ?? each.player })),
      gameId,
    );
    if (results.some(isAwaited)) setTimeout(() => follow(get(path)).catch(offerAgain), POLL_MS);
  };
  onPress(find("#compare"), () => follow(post(path)));
  await follow(ask ? post(path).catch(() => get(path)) : get(path)).catch(offerAgain);
}

/** @param {unknown} error */
function offerAgain(error) {
  apiError(error);
  find("#compare").hidden = false;
}

/** @param {Rival[]} rivals @param {string} gameId */
function draw(rivals, gameId) {
  find("#rivals").hidden = rivals.length < 2;
  find("#compare").hidden = rivals.every((rival) => rival.coaching || isAwaited(rival));
  fill(
    find("#rival-rows"),
    rivals.map((rival) => row(rival, gameId)),
  );
  const series = rivals.flatMap(({ player, coaching }) => {
    /** @type {[number, number][] | undefined} */
    const points = coaching?.chances.map(({ seq, chance }) => [seq, 100 * chance]);
    return points ? [{ name: player, points }] : [];
  });
  if (series.length < 2) return;
  drawChart(find("#rival-chances"), {
    kind: "step",
    label: _("Each player's chance of winning after each move"),
    x: { title: _("Move"), min: 0 },
    y: { format: "percent", min: 0, max: 100 },
    series,
  });
}

/** @param {Rival} rival @param {string} gameId */
function row(rival, gameId) {
  const { game, player, status, moves, coaching } = rival;
  const ending =
    {
      won: ngettext("Won in {count} move", "Won in {count} moves", moves),
      resigned: ngettext("Resigned after {count} move", "Resigned after {count} moves", moves),
      expired: ngettext("Out of time after {count} move", "Out of time after {count} moves", moves),
    }[status] ?? "";
  const { accuracy = null, luck = null, cost = null } = coaching ? figuresOf(coaching) : {};
  const figures = [accuracy, luck, cost].map((figure) => figure ?? (isAwaited(rival) ? "…" : "–"));
  return element(
    "tr",
    { class: game === gameId ? "own" : "" },
    element("th", { scope: "row" }, element("a", { href: urls.review(game) }, element("bdi", {}, player))),
    element("td", { class: "wide-only" }, ending),
    ...figures.map((figure) => element("td", { class: "number" }, figure)),
  );
}
