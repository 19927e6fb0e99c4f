"""Tests whether a losing move was a blind guess: one that does about as well as the better move when the
cards that the player had never seen are dealt differently.
"""

import random
from collections.abc import Sequence

from games.engine import Column, Position
from reviews.progress import Odds


def _never_seen(history: Sequence[Position]) -> tuple[list[int], int]:
    """How many cards at the bottom of each column, and at the end of the stock, have not been shown."""
    width = history[0].mode.width
    depths = [min(len(past.columns[index].down) for past in history) for index in range(width)]
    return depths, min(len(past.stock) for past in history)


def all_known(history: Sequence[Position]) -> bool:
    """A single card that was never shown is known too, by elimination."""
    depths, undealt = _never_seen(history)
    return sum(depths) + undealt <= 1


def reshuffled(history: Sequence[Position], rng: random.Random) -> Position:
    """The last position, with its never-seen cards shuffled. A card shown before an undo stays put."""
    position = history[-1]
    depths, undealt = _never_seen(history)
    known = len(position.stock) - undealt
    piles = list(zip(position.columns, depths, strict=True))
    cards = [*(card for column, depth in piles for card in column.down[:depth]), *position.stock[known:]]
    rng.shuffle(cards)
    columns = tuple(
        Column((*(cards.pop() for _ in range(depth)), *down[depth:]), up) for (down, up), depth in piles
    )
    return position._replace(columns=columns, stock=(*position.stock[:known], *cards))


def was_blind(odds: Odds) -> bool | None:
    """`None` when the shuffles decide nothing. A player is blamed only on strong evidence."""
    if not odds.shuffles:
        return False  # There was nothing to shuffle.
    played, better = odds.played_wins, odds.better_wins
    differing = played + better - 2 * odds.both_win
    # A sign test on the shuffles that only one of the moves wins, at two standard deviations.
    if 3 * played < 2 * better and (better - played) ** 2 >= 4 * differing:
        return False
    return True if played >= 2 and 2 * played >= better else None
