/** Draws a chart at its real size, which can be read by pointer, by arrow keys, or as a table. */
import { element, fill, svgElement } from "../site/dom.js";
import { _ } from "../site/language.js";
import { histogram, lines } from "./plots.js";
import { formatValue, scale } from "./scales.js";

/** @typedef {import("./plots.js").Lines | import("./plots.js").Histogram} Spec */

const MARGIN = { top: 20, right: 18, bottom: 24 };
const LETTER_WIDTH = 7.5;

/** @type {WeakMap<HTMLElement, Chart>} */
const charts = new WeakMap();

/** Draws a chart in an element, or updates the one that it drew there before. @param {HTMLElement} root @param {Spec} spec */
export function drawChart(root, spec) {
  if (charts.has(root)) charts.get(root)?.update(spec);
  else charts.set(root, new Chart(root, spec));
}

export class Chart {
  #spec;
  #plot;
  /** @type {import("./scales.js").Scale | undefined} */
  #x;
  /** @type {number | null} */
  #cursorAt = null;
  #reading = -1;
  #cursor = svgElement("line", { class: "chart-cursor" });
  #area = element("div", { class: "chart-area", role: "img", tabindex: "0" });
  #legend = element("div", { class: "chart-legend", "aria-live": "polite" });
  #figures = element("div", { class: "table-scroll", tabindex: "0" });
  #details = element("details", { class: "chart-table" }, element("summary", {}, _("As a table")), this.#figures);

  /** @param {HTMLElement} root An empty element. @param {Spec} spec @param {{onPick?: (x: number) => void}} [options] */
  constructor(root, spec, { onPick } = {}) {
    this.#spec = spec;
    this.#plot = plotOf(spec);
    root.classList.add("chart");
    root.replaceChildren(this.#area, this.#legend, this.#details);
    const pick = () => this.#reading >= 0 && onPick?.(this.#plot.stops[this.#reading]);
    this.#area.addEventListener("pointermove", (event) => this.#point(event));
    this.#area.addEventListener("pointerdown", (event) => this.#point(event));
    this.#area.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#read(-1));
    this.#area.addEventListener("blur", () => this.#read(-1));
    this.#area.addEventListener("click", pick);
    this.#area.addEventListener("keydown", (event) => (event.key === "Enter" ? pick() : this.#press(event)));
    this.#details.addEventListener("toggle", () => this.#tabulate());
    new ResizeObserver(() => this.#draw()).observe(this.#area);
    this.update(spec);
  }

  /** @param {Spec} spec */
  update(spec) {
    this.#spec = spec;
    this.#plot = plotOf(spec);
    this.#area.ariaLabel = spec.label;
    this.#reading = Math.min(this.#reading, this.#plot.stops.length - 1);
    this.#draw();
    this.#caption();
    this.#tabulate();
  }

  /** Draws an upright line at a value of x, as for a replay's clock. Null takes it away. @param {number | null} x */
  cursor(x) {
    this.#cursorAt = x;
    const value = this.#plot.stops[this.#reading] ?? x;
    this.#cursor.setAttribute("visibility", value === null ? "hidden" : "visible");
    if (value !== null && this.#x) this.#cursor.setAttribute("transform", `translate(${this.#x.at(value)})`);
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#area;
    if (!width) return;
    const { x: across = {}, y: up = {} } = this.#spec;
    const floor = height - MARGIN.bottom;
    const y = scale(this.#plot.ys, up, [floor, MARGIN.top], { ticks: Math.round(height / 40), round: true });
    const left = 10 + LETTER_WIDTH * Math.max(1, ...y.ticks.map((tick) => formatValue(tick, up).length));
    const right = width - MARGIN.right;
    const x = (this.#x = scale(this.#plot.xs, across, [left, right], { ticks: (right - left) / 56 }));
    const grid = y.ticks.flatMap((tick) => [
      svgElement("line", { class: "chart-grid", x1: left, x2: right, y1: y.at(tick), y2: y.at(tick) }),
      svgElement("text", { class: "chart-y", x: left - 8, y: y.at(tick) }, formatValue(tick, up)),
    ]);
    const labels = x.ticks.map((tick) =>
      svgElement("text", { x: x.at(tick), y: height - 5 }, formatValue(tick, across)),
    );
    this.#cursor = svgElement("line", { class: "chart-cursor", y1: MARGIN.top - 4, y2: floor });
    this.#area.replaceChildren(svgElement("svg", {}, grid, labels, this.#cursor, ...this.#plot.draw(x, y)));
    this.cursor(this.#cursorAt);
  }

  /** @param {PointerEvent} event */
  #point({ clientX }) {
    const pixel = clientX - this.#area.getBoundingClientRect().left;
    const gaps = this.#plot.stops.map((stop) => Math.abs((this.#x?.at(stop) ?? 0) - pixel));
    this.#read(gaps.reduce((best, gap, index) => (best < 0 || gap < gaps[best] ? index : best), -1));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const last = this.#plot.stops.length - 1;
    const next = { ArrowLeft: this.#reading - 1, ArrowRight: this.#reading + 1, Home: 0, End: last }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.#read(Math.min(last, Math.max(0, next)));
  }

  /** @param {number} index Of a stop, or -1 for none. */
  #read(index) {
    if (index === this.#reading) return;
    this.#reading = index;
    this.cursor(this.#cursorAt);
    this.#caption();
  }

  /** Writes the legend, with the values under the pointer. There is no tooltip, which would cover the lines. */
  #caption() {
    const { names, stops, row } = this.#plot;
    const [heading, ...figures] = this.#reading < 0 ? [this.#spec.x?.title ?? ""] : row(stops[this.#reading]);
    const keys = names.map((name, index) =>
      element("span", { class: "chart-key", "data-series": index % 8 }, `${name} `, element("b", {}, figures[index])),
    );
    fill(this.#legend, keys, element("span", { class: "chart-heading" }, heading));
  }

  #tabulate() {
    if (!this.#details.open) return;
    const { names, stops, row } = this.#plot;
    const head = [this.#spec.x?.title ?? _("At"), ...names].map((name) => element("th", { scope: "col" }, name));
    const rows = stops.map(row).map(([heading, ...figures]) => {
      const cells = figures.map((figure) => element("td", {}, figure));
      return element("tr", {}, element("th", { scope: "row" }, heading), cells);
    });
    const parts = [element("thead", {}, element("tr", {}, head)), element("tbody", {}, rows)];
    fill(this.#figures, element("table", { class: "table", "aria-label": this.#spec.label }, parts));
  }
}

/** @param {Spec} spec */
function plotOf(spec) {
  return spec.kind === "histogram" ? histogram(spec) : lines(spec);
}
