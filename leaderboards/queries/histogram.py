"""How a day's results are spread, for the chart in which a player finds their own."""

from collections.abc import Callable
from typing import Literal

import msgspec

from games.results import FIRST_LOSS, first_key_reaching, first_key_scoring, score_of
from leaderboards.queries.ranking import Ranking

BARS = 10
_WIDTHS = (5, 10, 20, 25, 50, 100, 200)
_CHARTED = 0.95
"""The share of winners that the scale must fit, so that one straggler does not squash the rest."""


class Bar(msgspec.Struct):
    """A bar of the chart: how many players lie from `low` to `high`, both included."""

    low: int
    high: int
    players: int


class Spread(msgspec.Struct):
    """A chart of the winners' scores if you won, or else of the progress of all who did not win.

    `players` is how many that is, including you. Any who are in no bar lie below the lowest.
    """

    measure: Literal["score", "progress"]
    players: int
    bars: list[Bar]


def histogram_around(own_key: int, ranking: Ranking, *, winners: int, unlisted: bool) -> Spread:
    """Returns the chart for a result. Pass `unlisted` to add one that is not on the board, as a guest's."""
    first_key: Callable[[int], int]
    if own_key < FIRST_LOSS:
        spread = Spread("score", winners + unlisted, [])
        lows, first_key = _score_scale(own_key, ranking, winners), first_key_scoring
    else:
        spread = Spread("progress", ranking.size - winners + unlisted, [])
        lows, first_key = range(0, 100, 100 // BARS), first_key_reaching
    ahead = ranking.ahead_of(first_key(low - 1) for low in [*lows, lows[-1] + lows.step])
    for low in lows:
        high = low + lows.step - 1
        first, after = first_key(high), first_key(low - 1)
        spread.bars.append(
            Bar(low, high, ahead[after] - ahead[first] + (unlisted and first <= own_key < after))
        )
    return spread


def _score_scale(own_key: int, ranking: Ranking, winners: int) -> range:
    """Returns the lowest score of each bar, in equal steps of a round number."""
    keys = [own_key]
    for position in (0, int(winners * _CHARTED)) if winners else ():
        keys += ranking.rows(position, 1).filter(key__lt=FIRST_LOSS).values_list("key", flat=True)
    best, worst = score_of(min(keys)), score_of(max(keys))
    width = next(width for width in _WIDTHS if best // width - worst // width < BARS)
    return range(max(0, best // width - BARS + 1) * width, best + 1, width)
