/**
 * Applies the rules to what the player can see, so that an action shows before the server answers. A card that turns up unseen
 * is named for where it lay ("?c2.4", "?s17") until its face is known.
 */
import { isKnown, lastRunLength, rankName, rankOf } from "../board/cards.js";
import { parseMove } from "../board/notation.js";
import { _ } from "../site/language.js";
/** @import { Column, Move, Table } from "../board/notation.js" */

/**
 * @typedef {ReadonlyMap<string, string>} Seen The faces that have been shown, by where they lay.
 * @typedef {object} Play
 * @property {Table} table
 * @property {Table[]} trail The tables that undo passes through, nearest first, as far as they are known.
 * @property {Table | null} start
 * @property {number} undos
 * @property {number} moves
 * @property {number} hints
 * @property {string} status
 * @property {{hints: boolean, clean_play: boolean}} rules
 * @property {boolean} [blind] Gone back to a table that only the server knows, so `table` is out of date.
 */

const RUN_LENGTH = 13;

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {Play} play */
export const scoreOf = ({ moves, hints, table }) => Math.max(0, 500 - moves - 10 * hints + 100 * table.runs.length);

/** @param {Table} table */
export const cardsOnTable = ({ columns }) => columns.reduce((sum, { hidden, up }) => sum + hidden + up.length, 0);

/** @param {Table} table */
const unseen = ({ columns, stock }) => columns.reduce((sum, { hidden }) => sum + hidden, stock);

/** Returns the game after an action, or throws a `Refusal`. @param {Play} play @param {string} action @param {Seen} seen @returns {Play} */
export function predict(play, action, seen) {
  if (play.status === "waiting") throw new Refusal("not_started", _("The game has not started yet."));
  if (play.status !== "playing") throw new Refusal("game_over", _("This game is over. Start a new one to play on."));
  if (action === "resign") return { ...play, status: "resigned" };
  if (action === "undo" || action === "restart") return afterTakingBack(play, action);
  if (action === "hint") {
    if (!play.rules.hints) throw new Refusal("hints_off", _("There are no hints in a race."));
    return { ...play, hints: play.hints + 1 };
  }
  if (play.blind) throw new Refusal("out_of_step", _("The server is sending the earlier position. Wait a moment."));
  const move = parseMove(action);
  if (!move && action !== "deal") throw new Refusal("malformed", _("That is not an action."));
  const table = move ? afterMove(play.table, move, seen) : afterDeal(play.table, seen);
  return {
    ...play,
    table,
    trail: [play.table, ...play.trail],
    undos: play.undos + 1,
    moves: play.moves + 1,
    status: table.stock || cardsOnTable(table) ? "playing" : "won",
  };
}

/** @param {Play} play @param {"undo" | "restart"} action @returns {Play} */
function afterTakingBack(play, action) {
  if (!play.undos) throw new Refusal("nothing_to_undo", _("There is nothing to take back: this is the start."));
  const undos = action === "undo" ? play.undos - 1 : 0;
  const table = undos ? play.trail[0] : play.start;
  if (table && play.rules.clean_play && unseen(table) > unseen(play.table)) {
    throw new Refusal("clean_play", _("Clean play is on, so you cannot undo a move that showed a new card."));
  }
  const trail = undos ? play.trail.slice(1) : [];
  return { ...play, table: table ?? play.table, blind: !table, trail, undos, moves: play.moves + 1 };
}

/** Returns the reason why a move cannot be played, or null if it can. @param {Table} table @param {Move} move */
function refusalOf({ columns }, { source, target, size }) {
  if (!columns[source] || !columns[target] || source === target || size < 1) {
    return new Refusal("malformed", _("A move takes at least one card to a different column."));
  }
  const { up } = columns[source];
  if (!up.length) return new Refusal("not_a_run", _("Column {source} has no card to move.", { source: source + 1 }));
  if (size > lastRunLength(up)) {
    return new Refusal("not_a_run", _("Only face-up cards of one suit, in descending order, move together."));
  }
  const [card, onto] = [up[up.length - size], columns[target].up.at(-1)];
  if (!onto || rankOf(onto) === rankOf(card) + 1) return null;
  if (!isKnown(card) || !isKnown(onto)) return new Refusal("unseen", _("The server has not shown that card yet."));
  return new Refusal("wrong_rank", whereItGoes(card));
}

/** @param {string} card */
export function whereItGoes(card) {
  const rank = rankOf(card);
  return rank === RUN_LENGTH
    ? _("That king goes only into an empty column.")
    : _("That {rank} goes onto any {higher} or into an empty column.", {
        rank: rankName(rank),
        higher: rankName(rank + 1),
      });
}

/** Returns every move that would be accepted. @param {Table} table */
export function legalMoves({ columns }) {
  /** @type {Move[]} */
  const moves = [];
  columns.forEach(({ up }, source) => {
    const most = lastRunLength(up);
    if (!most) return;
    columns.forEach((column, target) => {
      const onto = column.up.at(-1);
      if (!onto) for (let size = 1; size <= most; size++) moves.push({ source, target, size });
      else {
        const size = rankOf(onto) - rankOf(up[up.length - 1]);
        if (size >= 1 && size <= most) moves.push({ source, target, size });
      }
    });
  });
  return moves;
}

/** @param {Table} table @param {Move} move @param {Seen} seen @returns {Table} */
export function afterMove(table, move, seen) {
  const refusal = refusalOf(table, move);
  if (refusal) throw refusal;
  const [columns, runs] = [[...table.columns], [...table.runs]];
  const [source, target] = [columns[move.source], columns[move.target]];
  columns[move.source] = resolveColumn(move.source, source.hidden, source.up.slice(0, -move.size), runs, seen);
  columns[move.target] = resolveColumn(
    move.target,
    target.hidden,
    [...target.up, ...source.up.slice(-move.size)],
    runs,
    seen,
  );
  return { columns, stock: table.stock, runs };
}

/** @param {Table} table @param {Seen} seen @returns {Table} */
function afterDeal(table, seen) {
  const width = table.columns.length;
  if (!table.stock) throw new Refusal("stock_empty", _("The stock is empty: there is nothing left to deal."));
  if (table.columns.some(({ up }) => !up.length)) {
    throw new Refusal(
      "column_empty",
      cardsOnTable(table) >= width
        ? _("Put a card in every empty column before you deal.")
        : _("Too few cards are left to fill every column, so the stock cannot be dealt. Undo."),
    );
  }
  const runs = [...table.runs];
  const columns = table.columns.map((column, index) => {
    if (index >= table.stock) return column;
    return resolveColumn(index, column.hidden, [...column.up, faceAt(`?s${table.stock - index}`, seen)], runs, seen);
  });
  return { columns, stock: Math.max(0, table.stock - width), runs };
}

/** @param {string} place @param {Seen} seen */
const faceAt = (place, seen) => seen.get(place) ?? place;

/**
 * Returns a column after its whole runs have been moved to `runs`, and an uncovered card has turned.
 * @param {number} index @param {number} hidden @param {string[]} up @param {string[]} runs @param {Seen} seen
 * @returns {Column}
 */
function resolveColumn(index, hidden, up, runs, seen) {
  while (lastRunLength(up) === RUN_LENGTH) {
    runs.push(up[up.length - 1][1]);
    up = up.slice(0, -RUN_LENGTH);
  }
  return hidden && !up.length ? { hidden: hidden - 1, up: [faceAt(`?c${index}.${hidden - 1}`, seen)] } : { hidden, up };
}
