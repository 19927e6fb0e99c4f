/** Formats times, counts, ranks and modes. */
import { LOCALE, _, ngettext } from "./language.js";

/** Formats 83400 as "1:23", or as "1:23.4" with tenths. Hours appear when needed. @param {number} ms */
export function formatTime(ms, { tenths = false } = {}) {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = Math.floor(whole / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (/** @type {number} */ value) => String(value % 60).padStart(2, "0");
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  const fraction = formatNumber((Math.floor(whole / 100) % 10) / 10, 1).slice(1);
  return `${head}:${two(seconds)}${tenths ? fraction : ""}`;
}

/** Formats a time that is running out. It rounds up, so that "0:00" means that none is left. @param {number} ms */
export const formatTimeLeft = (ms) => formatTime(ms + 999);

const HOUR = /** @type {const} */ ({ hour: "2-digit", minute: "2-digit", timeZoneName: "short" });
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const PARTS = {
  "": { weekday: "short", day: "numeric", month: "short", ...HOUR },
  date: { day: "numeric", month: "short", year: "numeric" },
  hour: HOUR,
};

/**
 * Formats a moment as "Mon 1 Mar, 19:00 CET", in the reader's zone.
 * @param {string} moment In ISO 8601. @param {string} [part] Only its "date", or only its "hour".
 */
export const formatMoment = (moment, part = "") => new Date(moment).toLocaleString(LOCALE, PARTS[part]);

/** Formats a long time that is running out, as in "2 days, 3 hours left". @param {number} ms */
export function formatSpanLeft(ms) {
  const minutes = Math.ceil(ms / 60_000);
  const counts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  const units = Object.entries(counts).slice(counts.day ? 0 : 1, counts.day ? 2 : 3);
  const parts = units
    .filter(([unit, count]) => count || (!minutes && unit === "minute"))
    .map(([unit, count]) => count.toLocaleString(LOCALE, { style: "unit", unit, unitDisplay: "long" }));
  return _("{time} left", { time: new Intl.ListFormat(LOCALE, { type: "unit" }).format(parts) });
}

/** @param {number} value @param {number} [decimals] */
export const formatNumber = (value, decimals = 0) => value.toLocaleString(LOCALE, { minimumFractionDigits: decimals });

/** Joins names as in "Ann, Bob and Cy". @param {string[]} names */
export const formatList = (names) => new Intl.ListFormat(LOCALE).format(names);

/** @param {number} seconds A time limit. */
export const formatLimit = (seconds) =>
  seconds % 60 ? formatTime(seconds * 1000) : ngettext("{count} minute", "{count} minutes", seconds / 60);

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} rank */
export function ordinal(rank) {
  /** @type {Record<string, string>} */
  const forms = { one: _("{rank}st", { rank }), two: _("{rank}nd", { rank }), few: _("{rank}rd", { rank }) };
  return forms[ordinals.select(rank)] ?? _("{rank}th", { rank });
}

/** Turns "spider-2" into "Spider, 2 suits". @param {string} mode */
export function modeLabel(mode) {
  const [name, suits] = mode.split("-");
  const game = name === "spider" ? _("Spider") : _("Spiderette");
  return ngettext("{game}, {count} suit", "{game}, {count} suits", Number(suits), { game });
}

/** @param {string | null} grade */
export const gradeLabel = (grade) => ({ easy: _("easy"), medium: _("medium"), hard: _("hard") })[grade ?? ""];

/** The word for each status of a game that is over. @type {Record<string, string>} */
export const ENDINGS = { won: _("Won"), resigned: _("Resigned"), expired: _("Out of time") };
