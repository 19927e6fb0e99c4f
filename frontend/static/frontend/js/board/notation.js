/** Parses and writes moves, and gives each mode's dimensions. */

/**
 * @typedef {{hidden: number, up: string[]}} Column
 * @typedef {{columns: Column[], stock: number, runs: string[]}} Table What a player sees.
 * @typedef {{source: number, target: number, size: number}} Move Columns count from 0.
 */

/** @param {string} action @returns {Move | null} */
export function parseMove(action) {
  const found = /^(\d+)-(\d+)(?:x(\d+))?$/.exec(action);
  return found && { source: Number(found[1]) - 1, target: Number(found[2]) - 1, size: Number(found[3] ?? 1) };
}

/** @param {Move} move */
export function writeMove({ source, target, size }) {
  return `${source + 1}-${target + 1}` + (size > 1 ? `x${size}` : "");
}

/** @param {string} mode */
export function shapeOf(mode) {
  return mode.startsWith("spiderette")
    ? { width: 7, runsToWin: 4, faceDown: 21 }
    : { width: 10, runsToWin: 8, faceDown: 44 };
}
