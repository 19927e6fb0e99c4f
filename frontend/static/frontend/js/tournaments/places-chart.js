/** Charts the leaders' places, and the viewer's, after each round. */
import { drawChart } from "../charts/chart.js";
import { find } from "../site/dom.js";
import { _ } from "../site/language.js";
import { nameOf } from "./texts.js";
import { ThrottledFetcher } from "./throttled-fetcher.js";
/** @import { Standing, Tournament } from "./tournament.js" */

const MOST_LINES = 8;

const standings = new ThrottledFetcher(
  (/** @type {{results: Standing[], own: Standing | null}} */ { results, own }) => {
    const leaders = results.slice(0, MOST_LINES);
    if (own && !leaders.some(({ player }) => player === own.player)) leaders.splice(-1, 1, own);
    const series = leaders.map((row) => ({
      name: nameOf(row),
      points: (row.rounds ?? []).map(({ place }, index) => /** @type {[number, number]} */ ([index + 1, place])),
    }));
    const shown = series[0]?.points.length > 1;
    find("#places").hidden = !shown;
    if (!shown) return;
    drawChart(find("#places-chart"), {
      kind: "line",
      label: _("Places after each round"),
      x: { title: _("Round") },
      y: { min: 1, reversed: true },
      series,
    });
  },
);

/** @param {Tournament} tournament @param {boolean} justEnded */
export function showPlaces({ id, players }, justEnded) {
  standings.refresh(`tournaments/${id}/standings/`, justEnded ? players : 0);
}
