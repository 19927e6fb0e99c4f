/** Replays an unsealed game, or any line of play, into the table after every action. */
import { cardName, continuesRun } from "../board/cards.js";
import { parseMove, shapeOf } from "../board/notation.js";
import { LocalGame } from "../game/local-game.js";
import { scoreOf } from "../game/rules.js";
import { _ } from "../site/language.js";
/** @import { Table } from "../board/notation.js" */
/** @import { Position } from "../game/local-game.js" */

/**
 * @typedef {{action: string, at_ms: number}} Entry
 * @typedef {object} Frame The game after one entry. A frame's index is that entry's `seq`.
 * @property {Table} table
 * @property {string | null} action What led here; null at the start.
 * @property {string} words That action, as a player would say it.
 * @property {number} atMs
 * @property {number} moves The Moves counter, which numbers moves wherever a player reads them.
 * @property {boolean} counted Whether the action was a move; a hint or an ending is not.
 * @property {number} score
 * @property {number} progress The best so far.
 * @property {string} status
 * @typedef {{mode: string, frames: Frame[], timed: boolean}} GameRecord
 */

/** @type {Record<string, string>} */
const COMMAND_WORDS = {
  deal: _("Deal from the stock"),
  undo: _("Undo"),
  restart: _("Restart"),
  hint: _("Take a hint"),
  "free-hint": _("Take a free hint"),
  resign: _("Resign"),
  assist: _("Ask the solver"),
  expire: _("Time runs out"),
};

/** @param {Position} position @param {readonly (Entry | string)[]} log Entries, or a plain line. @returns {GameRecord} */
export function recordOf(position, log) {
  const game = new LocalGame(position, runsGone(position));
  let [progress, movesBefore] = [0, 0];
  /** @param {string | null} action @param {string} words @param {number} atMs @returns {Frame} */
  const frame = (action, words, atMs) => {
    const { table, moves, status } = game.play;
    progress = Math.max(progress, progressOf(table, position.mode));
    const counted = moves > movesBefore;
    movesBefore = moves;
    return { table, action, words, atMs, moves, counted, score: scoreOf(game.play), progress, status };
  };
  const frames = [frame(null, _("The deal"), 0)];
  for (const entry of log) {
    const { action, at_ms } = typeof entry === "string" ? { action: entry, at_ms: 0 } : entry;
    const words = describeAction(game.play.table, action);
    if (action === "expire") game.play = { ...game.play, status: "expired" };
    else if (action !== "assist" && action !== "free-hint") game.act(action);
    frames.push(frame(action, words, at_ms));
  }
  return { mode: position.mode, frames, timed: log.some((entry) => typeof entry !== "string") };
}

/** Returns the last index whose time is not after `ms`. @param {readonly number[]} times Ascending. @param {number} ms */
export function indexAt(times, ms) {
  const index = times.findLastIndex((time) => time <= ms);
  return Math.max(0, index);
}

/** @param {Table} table The one before the action. @param {string} action @param {boolean} [withColumns] */
export function describeAction({ columns }, action, withColumns = false) {
  const move = parseMove(action);
  if (!move) return COMMAND_WORDS[action] ?? action;
  const card = cardName(columns[move.source].up.at(-move.size) ?? "?");
  const onto = columns[move.target].up.at(-1);
  const cards = move.size > 1 ? _("{card} and {count} more", { card, count: move.size - 1 }) : card;
  const values = { cards, onto: onto && cardName(onto), source: move.source + 1, target: move.target + 1 };
  const words = onto ? _("{cards} onto the {onto}", values) : _("{cards} to empty column {target}", values);
  const where = withColumns ? ` ${_("(column {source} to {target})", values)}` : "";
  return words[0].toUpperCase() + words.slice(1) + where;
}

/** Returns every card of a deal, in the order of its commitment. @param {Position} position */
export function cardsOf({ columns, stock }) {
  return [...columns.flatMap(({ down, up }) => [...down, ...up]), ...stock];
}

/** Works out which runs have left the table, from the kings that a position lacks. @param {Position} position */
function runsGone(position) {
  const suits = [..."SHDC".slice(0, Number(position.mode.at(-1)))];
  const copies = shapeOf(position.mode).runsToWin / suits.length;
  const cards = cardsOf(position);
  // In a sealed game's deal, some kings are unknown.
  if (cards.length === 13 * copies * suits.length) return [];
  return suits.flatMap((suit) => Array(copies - cards.filter((card) => card === `K${suit}`).length).fill(suit));
}

/** @param {Table} table @param {string} mode */
function progressOf({ columns, runs }, mode) {
  const { faceDown, runsToWin } = shapeOf(mode);
  let earned = faceDown + 12 * runs.length;
  for (const { hidden, up } of columns) {
    earned += up.filter((card, index) => index > 0 && continuesRun(up[index - 1], card)).length - hidden;
  }
  return Math.floor((100 * Math.max(0, earned)) / (faceDown + 12 * runsToWin));
}
