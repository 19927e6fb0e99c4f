/** Works out when a race or a round ends: at its time limit, or sooner if nobody moves, which is the quiet ending. */

/** @typedef {{remaining_ms: number | null, quiet_ends_in_ms: number | null}} Deadlines */

/** Returns the time until the nearer ending and whether it is the quiet one, or null if no clock runs. @param {Deadlines} deadlines */
export function nextEnding({ remaining_ms: limit, quiet_ends_in_ms: quiet }) {
  if (limit === null) return null;
  return quiet !== null && quiet < limit ? { ms: quiet, isQuiet: true } : { ms: limit, isQuiet: false };
}
