/** Cards in notation ("TH") and in words. A face that the server has yet to send starts with "?". */
import { _, pgettext } from "../site/language.js";

export const RANKS = "A23456789TJQK";

const RANK_NAMES = [_("ace"), ..."23456789", "10", _("jack"), _("queen"), _("king")];
/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: _("spades"), H: _("hearts"), D: _("diamonds"), C: _("clubs") };

/** @param {string} card */
export const isKnown = (card) => card[0] !== "?";

/** From 1 for an ace to 13 for a king; NaN, which fits nothing, for an unknown face. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1 || NaN;

/** @param {number} rank */
export const rankName = (rank) => RANK_NAMES[rank - 1];

/** @param {string} card */
export const cardName = (card) =>
  isKnown(card)
    ? pgettext("card", "{rank} of {suit}", { rank: rankName(rankOf(card)), suit: SUIT_NAMES[card[1]] })
    : _("a card being turned");

/** Whether `lower` continues the run of `upper`. @param {string} upper @param {string} lower */
export const linked = (upper, lower) => upper[1] === lower[1] && rankOf(upper) === rankOf(lower) + 1;

/** The length of the run at the end of a column. @param {readonly string[]} up */
export function movable(up) {
  let size = Math.min(1, up.length);
  while (size < up.length && linked(up[up.length - size - 1], up[up.length - size])) size++;
  return size;
}
