/** Reads cards in notation ("TH") and names them in words. A card whose face is not known starts with "?". */
import { _, pgettext } from "../site/language.js";

export const RANKS = "A23456789TJQK";

const RANK_NAMES = [_("ace"), ..."23456789", "10", _("jack"), _("queen"), _("king")];
/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: _("spades"), H: _("hearts"), D: _("diamonds"), C: _("clubs") };

/** @param {string} card */
export const isKnown = (card) => card[0] !== "?";

/** Returns a card's rank, from 1 for an ace to 13 for a king. An unknown card gives NaN, which fits nothing. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1 || NaN;

/** @param {number} rank */
export const rankName = (rank) => RANK_NAMES[rank - 1];

/** @param {string} card */
export const cardName = (card) =>
  isKnown(card)
    ? pgettext("card", "{rank} of {suit}", { rank: rankName(rankOf(card)), suit: SUIT_NAMES[card[1]] })
    : _("a face-down card");

/** Tells whether `lower` continues the run of `upper`. @param {string} upper @param {string} lower */
export const continuesRun = (upper, lower) => upper[1] === lower[1] && rankOf(upper) === rankOf(lower) + 1;

/** Returns the length of the run at the end of a column. @param {readonly string[]} up */
export function lastRunLength(up) {
  let size = Math.min(1, up.length);
  while (size < up.length && continuesRun(up[up.length - size - 1], up[up.length - size])) size++;
  return size;
}
