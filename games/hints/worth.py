"""What a pile is worth to the player. A table is worth the sum of its piles."""

from itertools import pairwise

from games.hints.table import BACK, RANK_BITS, Pile

GAP = 60
"""An empty column."""
HIDDEN = 20
"""The cost of each face-down card..."""
COVERED = 30
"""...and of having any, so that the columns nearest to empty are opened first."""
NEARLY_OPEN = 6
RUN = 40
"""The cost of each run: joining two, or sending one off the table, earns this."""
OUT_OF_ORDER = 30
"""The further cost of a run that lies on a card that is not one rank higher."""
BURIES_LOWER = 10
"""And the further cost if that card is no higher at all."""
HIGH_FIRST = 1
"""Per rank: high cards are placed first, since a low card put on one would pin it."""


def worth(pile: Pile) -> int:
    if not pile:
        return GAP
    hidden = pile.count(BACK)
    cost = HIDDEN * hidden + (COVERED + NEARLY_OPEN * min(hidden, 3) if hidden else 0)
    if hidden < len(pile):
        cost += RUN
        if hidden:
            cost += OUT_OF_ORDER + HIGH_FIRST * (pile[hidden] & RANK_BITS)
    for under, over in pairwise(pile[hidden:]):
        if under != over + 1:
            cost += RUN
            drop = (under & RANK_BITS) - (over & RANK_BITS)
            if drop != 1:
                cost += OUT_OF_ORDER + HIGH_FIRST * (over & RANK_BITS) + (BURIES_LOWER if drop < 1 else 0)
    return -cost
