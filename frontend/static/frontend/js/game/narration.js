/** Describes the game for screen readers. */
import { SUIT_NAMES, cardName, isKnown } from "../board/cards.js";
import { element, find } from "../site/dom.js";
import { plural } from "../site/format.js";
import { parseMove } from "../board/notation.js";
/** @import { Table } from "../board/notation.js" */

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  const log = find("#narration");
  log.append(element("p", {}, text));
  if (log.childElementCount > 8) log.firstElementChild?.remove();
}

/** @param {string[]} run */
export function cardsInWords(run) {
  return run.length > 1 ? `${cardName(run[0])} down to ${cardName(run[run.length - 1])}` : cardName(run[0]);
}

/** @param {Table} table The table before the action. @param {string} action */
export function actionInWords({ columns }, action) {
  const move = parseMove(action);
  if (!move) return { deal: "Deal.", undo: "Undo.", restart: "Restart." }[action] ?? "";
  const cards = cardsInWords(columns[move.source].up.slice(-move.size));
  const onto = columns[move.target].up.at(-1);
  const place = onto ? `onto ${cardName(onto)} in` : "into empty";
  return `${cards} from column ${move.source + 1} ${place} column ${move.target + 1}.`;
}

/** The last card of every column, and the stock. @param {Table} table */
export function tableInWords({ columns, stock }) {
  if (!columns.length) return "The cards have not been dealt.";
  const ends = columns.map(({ up }, index) => `${index + 1}: ${up.length ? cardName(up[up.length - 1]) : "empty"}`);
  return `${ends.join(". ")}. ${plural(Math.ceil(stock / columns.length), "deal")} left.`;
}

/** What a change has uncovered or completed. @param {Table} before @param {Table} after */
export function changesInWords(before, after) {
  if (!before.columns.length) return "";
  const news = after.runs.slice(before.runs.length).map((suit) => `Run of ${SUIT_NAMES[suit]} complete.`);
  after.columns.forEach(({ up }, index) => {
    const [was, now] = [before.columns[index].up.at(-1), up.at(-1)];
    if (was !== now && (!now || isKnown(now))) news.push(`Column ${index + 1}: ${now ? cardName(now) : "empty"}.`);
  });
  return news.join(" ");
}
