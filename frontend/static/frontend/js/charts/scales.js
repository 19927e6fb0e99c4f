/** Chooses an axis's ticks, and formats its values. */
import { formatTime } from "../site/format.js";
import { LOCALE } from "../site/language.js";

/**
 * @typedef {object} Axis
 * @property {"number" | "percent" | "time" | "date"} [format] A time is milliseconds; a date is those since 1970.
 * @property {string} [title]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [reversed] The least value is at the top, as for places.
 * @typedef {{ticks: number[], at: (value: number) => number, min: number, max: number}} Scale
 */

const DAY = 86_400_000;
const STEPS = {
  time: [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600].map((seconds) => seconds * 1000),
  date: [1, 2, 7, 14, 28, 56, 91, 182, 364].map((days) => days * DAY),
};
const dates = new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "short", timeZone: "UTC" });
const numbers = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1, useGrouping: "min2" });

/** @param {number} value @param {Axis} axis */
export function formatValue(value, { format }) {
  if (format === "time") return formatTime(value);
  if (format === "date") return dates.format(value);
  return format === "percent" ? `${Math.round(value)}%` : numbers.format(value);
}

/** @param {number} least @param {Axis} axis */
function roundStep(least, { format }) {
  const natural = format === "time" || format === "date" ? STEPS[format].find((step) => step >= least) : undefined;
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return natural ?? [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
}

/**
 * @param {readonly number[]} values @param {Axis} axis
 * @param {[number, number]} pixels Where the least and the greatest value go.
 * @param {{ticks: number, round?: boolean}} options At most about so many ticks; `round` widens the ends to a tick.
 * @returns {Scale}
 */
export function scale(values, axis, [from, to], { ticks, round = false }) {
  let min = axis.min ?? values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  let max = axis.max ?? values.reduce((a, b) => Math.max(a, b), min);
  const step = roundStep((max - min) / Math.max(1, ticks), axis);
  if (min === max) [min, max] = [axis.min ?? min - step, max + step];
  if (round) [min, max] = [axis.min ?? Math.floor(min / step) * step, axis.max ?? Math.ceil(max / step) * step];
  const first = Math.ceil(min / step);
  return {
    min,
    max,
    ticks: Array.from({ length: Math.floor(max / step) - first + 1 }, (_each, index) => (first + index) * step || 0),
    at: (value) => from + ((axis.reversed ? max - value : value - min) / (max - min || 1)) * (to - from),
  };
}
