/** Computes where everything lies on a board of a given size, in pixels from its corner. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {ReturnType<typeof layoutOf>} Layout */

const ASPECT = 1.4;
const WIDEST_CARD = 136;
const COMPACT_BELOW = 62;
const LEGIBLE_STEP = 13;
/** Space above the columns for their numbers. */
const KEY_ROW = 16;
/** A column's space, in card heights: enough for an ordinary game before its fan tightens. */
const COLUMN_SPACE = 3.9;

/**
 * Lays out a board. The stock and the finished runs go above the columns or beside them, whichever suits its shape.
 * @param {number} width @param {number} height @param {{width: number, runsToWin: number, columnsOnly?: boolean}} shape
 *   With `columnsOnly`, the stock and the runs lie beyond the edge.
 * @param {object} [look]
 * @param {boolean} [look.leftHanded] The stock and the runs change sides.
 * @param {boolean} [look.largePrint]
 * @param {number} [look.covered] How much of the height a notice takes. Only columns that would reach it give way.
 */
export function layoutOf(width, height, { width: columns, runsToWin, columnsOnly = false }, look = {}) {
  const { leftHanded = false, largePrint = false, covered = 0 } = look;
  const gapShare = width / columns < 56 ? 0.06 : 0.12;
  const fit = (/** @type {number} */ files, /** @type {number} */ rows) =>
    Math.min(width / (files + (files + 1) * gapShare), (height - KEY_ROW) / (rows * ASPECT));
  const sideSpace = columnsOnly ? 0 : 1.2;
  const above = fit(columns, COLUMN_SPACE + 1.1);
  const beside = fit(columns + sideSpace, COLUMN_SPACE);
  // Slightly smaller cards are a fair price for longer columns, unless there is height to spare.
  const side = columnsOnly || (beside > above * 0.85 && height < above * ASPECT * 7);
  const cardWidth = Math.max(8, Math.floor(Math.min(side ? beside : above, WIDEST_CARD)));
  const cardHeight = cardWidth * ASPECT;
  const files = side ? columns + sideSpace : columns;
  const gap = Math.min((width - files * cardWidth) / (files + 1), cardWidth * 0.22);
  const pitch = cardWidth + gap;
  const left = (width - files * pitch + gap) / 2;
  const margin = Math.max(6, Math.min(gap, 12));
  const top = Math.round(
    side ? KEY_ROW + (cardWidth < COMPACT_BELOW ? 0 : 6) : margin + cardHeight + KEY_ROW + margin / 2,
  );
  const bottom = height - covered - Math.min(margin, 8);
  const fileX = (/** @type {number} */ file) => Math.round(left + file * pitch);
  const columnX = (/** @type {number} */ index) => fileX(side && leftHanded ? index + sideSpace : index);
  const mirrored = (/** @type {number} */ x) => (leftHanded ? width - cardWidth - x : x);
  const stockStep = Math.round(cardWidth * (side ? 0.09 : 0.2));
  const stockX = fileX(side ? columns + 0.2 : columns - 1);
  const runsTop = top + cardHeight + 4 * stockStep + 2 * margin;
  const runStep = Math.min(cardHeight * 0.3, (bottom - runsTop - cardHeight) / (runsToWin - 1));
  return {
    side,
    largePrint,
    compact: cardWidth < COMPACT_BELOW,
    cardWidth,
    cardHeight,
    pitch,
    top,
    bottom,
    runStep,
    columnX,
    /** Returns where one deal's pile lies in the stock. Pile 0 is the last to be dealt. @param {number} index @returns {Point} */
    stockAt: (index) =>
      side
        ? { x: mirrored(stockX), y: top + index * stockStep }
        : { x: mirrored(stockX - index * stockStep), y: margin },
    /** @param {number} index @returns {Point} */
    runAt: (index) =>
      side
        ? { x: mirrored(stockX), y: Math.round(runsTop + index * runStep) }
        : { x: mirrored(fileX(index)), y: margin },
  };
}

/**
 * Works out how far down its column each card lies. In a long column, the face-down cards close up first, and then the last
 * card's lower half is cut off.
 * @param {Layout} layout @param {number} hidden @param {number} faceUp
 */
export function fan({ cardWidth, cardHeight, compact, largePrint, top, bottom }, hidden, faceUp) {
  const steps = Math.max(0, faceUp - 1);
  const wanting = steps * LEGIBLE_STEP - (bottom - top - cardHeight);
  const tail = cardHeight - Math.max(0, Math.min(wanting, cardHeight / 2));
  const space = Math.max(0, bottom - top - tail);
  const tall = space > cardHeight * 6;
  const [small, usual] = largePrint ? [0.95, 0.55] : [tall ? 0.72 : 0.54, 0.33];
  const easy = cardWidth * (compact ? small : usual);
  const least = Math.min(cardWidth * 0.07, ((wanting > 0 ? 0.12 : 0.22) * space) / (hidden + steps || 1));
  const down = Math.max(least, Math.min(cardWidth * (tall ? 0.2 : 0.12), (space - steps * easy) / (hidden || 1)));
  const step = Math.min(easy, (space - hidden * down) / (steps || 1));
  const offsets = Array.from({ length: hidden + faceUp }, (_each, index) =>
    Math.round(Math.min(index, hidden) * down + Math.max(0, index - hidden) * step),
  );
  return { offsets, step: steps ? step : easy, tail };
}
