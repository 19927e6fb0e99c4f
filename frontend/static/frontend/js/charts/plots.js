/** Draws line charts and histograms, and lists their values. */
import { svgElement } from "../site/dom.js";
import { _ } from "../site/language.js";
import { formatValue } from "./scales.js";
/** @import { Axis, Scale } from "./scales.js" */

/**
 * @typedef {{name: string, points: [number, number][], spikes?: boolean}} Series Points ascend in x.
 *   With `spikes`, each stands alone on the zero line.
 * @typedef {{kind: "line" | "step", label: string, x?: Axis, y?: Axis, series: Series[]}} Lines
 * @typedef {{from: number, to: number, count: number}} Bin It holds `from` and not `to`.
 * @typedef {{kind: "histogram", label: string, x?: Axis, y?: Axis, bins: Bin[], marked?: number | null, markLabel?: string}} Histogram
 * @typedef {object} Plot
 * @property {number[]} xs
 * @property {number[]} ys
 * @property {number[]} stops The x of each row of figures.
 * @property {string[]} names Of the figures in a row.
 * @property {(stop: number) => string[]} row Its heading, then a figure for each name.
 * @property {(x: Scale, y: Scale) => SVGElement[]} draw
 */

const MOST_DOTS = 32;

/** @param {Lines} spec @returns {Plot} */
export function lines({ kind, series, x: across = {}, y: up = {} }) {
  const points = series.flatMap((each) => each.points);
  const stops = [...new Set(points.map(([x]) => x))].sort((a, b) => a - b);
  return {
    xs: stops,
    ys: points.map(([, y]) => y),
    stops,
    names: series.map(({ name }) => name),
    row: (stop) => [
      formatValue(stop, across),
      ...series.map((each) => {
        const point = each.points.findLast(([x]) => (kind === "step" && !each.spikes ? x <= stop : x === stop));
        return point ? formatValue(point[1], up) : "–";
      }),
    ],
    draw: (x, y) =>
      series.map((each, index) => {
        const places = each.points.map(([a, b]) => [x.at(a).toFixed(1), y.at(b).toFixed(1)]);
        const group = { class: "chart-series", "data-series": index % 8 };
        if (each.spikes) {
          const spikes = places.map(([a, b]) => `M${a} ${y.at(0).toFixed(1)}V${b}`);
          return svgElement("g", group, svgElement("path", { class: "chart-spikes", d: spikes.join("") }));
        }
        const path = places.map(([a, b], at) => (!at ? `M${a} ${b}` : kind === "step" ? `H${a}V${b}` : `L${a} ${b}`));
        const dots = kind === "line" && places.length <= MOST_DOTS ? places : places.slice(-1);
        return svgElement(
          "g",
          group,
          svgElement("path", { d: path.join("") }),
          ...dots.map(([cx, cy]) => svgElement("circle", { cx, cy, r: 3 })),
        );
      }),
  };
}

/** @param {Histogram} spec @returns {Plot} */
export function histogram({ bins, marked, markLabel = _("You"), x: across = {}, y: up = {} }) {
  const own = typeof marked === "number" ? bins.findLast(({ from }) => from <= marked) : undefined;
  const middle = (/** @type {Bin} */ { from, to }) => (from + to) / 2;
  return {
    xs: bins.flatMap(({ from, to }) => [from, to]),
    // The scale goes up to at least 5, so that a count of 1 is not as tall as the chart.
    ys: [0, 5, ...bins.map(({ count }) => count)],
    stops: bins.map(middle),
    names: [up.title ?? _("Count")],
    row: (stop) => {
      const bin = bins.find((each) => middle(each) === stop) ?? bins[0];
      const ends = new Set([formatValue(bin.from, across), formatValue(bin.to - 1, across)]);
      return [[...ends].join("–") + (bin === own ? ` (${markLabel})` : ""), formatValue(bin.count, up)];
    },
    draw: (x, y) => {
      const floor = y.at(0);
      // A bar of one among thousands must still show.
      const top = (/** @type {Bin} */ bin) => Math.min(y.at(bin.count), floor - (bin.count || bin === own ? 2 : 0));
      const bars = bins.map((bin) =>
        svgElement("rect", {
          class: bin === own ? "chart-bar marked" : "chart-bar",
          x: x.at(bin.from) + 1,
          y: top(bin),
          width: Math.max(1, x.at(bin.to) - x.at(bin.from) - 2),
          height: floor - top(bin),
          rx: 2,
        }),
      );
      if (!own) return bars;
      return [...bars, svgElement("text", { class: "chart-mark", x: x.at(middle(own)), y: top(own) - 6 }, markLabel)];
    },
  };
}
