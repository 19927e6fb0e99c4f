/** Formats times, counts, ranks and modes. */

/** 83400 is "1:23", or "1:23.4" with tenths; hours appear when needed. @param {number} ms */
export function formatTime(ms, { tenths = false } = {}) {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = Math.floor(whole / 1000);
  const minutes = Math.floor(seconds / 60);
  const two = (/** @type {number} */ value) => String(value % 60).padStart(2, "0");
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${head}:${two(seconds)}${tenths ? `.${Math.floor(whole / 100) % 10}` : ""}`;
}

/** "Mon 1 Mar, 19:00 CET", in the reader's zone. @param {string} moment In ISO 8601. */
export function formatMoment(moment) {
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  return new Date(moment).toLocaleString("en-GB", {
    ...day,
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} rank */
export function ordinal(rank) {
  const teen = Math.floor(rank / 10) % 10 === 1;
  return rank + ((!teen && ["th", "st", "nd", "rd"][rank % 10]) || "th");
}

/** "spider-2" is "Spider, 2 suits". @param {string} mode */
export function modeLabel(mode) {
  const [game, suits] = mode.split("-");
  return `${game[0].toUpperCase()}${game.slice(1)}, ${plural(Number(suits), "suit")}`;
}
