"""Scores a pile for the player. A table's value is the sum of its piles' values."""

from itertools import pairwise

from games.hints.table import BACK, RANK_BITS, Pile

FLOOR = 15
"""What the first card of a column lies on. No card has this code."""

_HIDDEN = 135


def cost(under: int, card: int) -> int:
    """How bad it is for one card to lie on another. The weights were tuned by simulated play."""
    if card == BACK:
        return _HIDDEN + (32 if under == FLOOR else 0)
    rank = card & RANK_BITS
    if under == FLOOR:
        return 18 + 2 * rank
    if under == BACK:
        return 46 + 6 * rank  # A high card is the hardest to shift.
    if under == card + 1:
        return 0
    drop = (under & RANK_BITS) - rank
    if drop == 1:
        return 43 - rank // 2
    return rank + (38 if drop > 1 else 45)


def pile_value(pile: Pile) -> int:
    return -sum([cost(under, card) for under, card in pairwise((FLOOR, *pile))])
