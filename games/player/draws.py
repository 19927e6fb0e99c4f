"""The cards that an action could show."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from games.engine import Card
from games.player.table import BACK, SeenTable


class Draw(NamedTuple):
    dealt: tuple[Card, ...]
    beneath: tuple[Card, ...]
    """For each column, the card that would turn up there if it were uncovered, or else `BACK`."""
    probability: float = 1


def possible_draws(table: SeenTable, deal: bool, samples: int) -> list[Draw]:
    """Lists what a deal or the table's `BACK`s could show: every card if it is one, or else a sample."""
    unseen, columns = table.unseen(), range(table.mode.width)
    turning = [c for c in columns if (table.down[c] if deal else table.up[c] == (BACK,))]
    dealt = min(table.stock, table.mode.width) if deal else 0

    def draw(cards: list[Card], probability: float) -> Draw:
        beneath = dict(zip(turning, cards[dealt:], strict=True))
        return Draw(tuple(cards[:dealt]), tuple(beneath.get(c, BACK) for c in columns), probability)

    size = dealt + len(turning)
    if size == 0:
        return [draw([], 1)]
    if size == 1:
        return [draw([card], copies / len(unseen)) for card, copies in Counter(unseen).items()]
    return [draw(cards, 1 / samples) for cards in islice(_hands(unseen, size), samples)]


def _hands(cards: list[Card], size: int) -> Iterator[list[Card]]:
    """Yields random hands, in which every card takes its turn in every place. That steadies their mean."""
    for seed in count():
        rng = random.Random(seed)
        ring, places = rng.sample(cards, len(cards)), rng.sample(range(len(cards)), size)
        for turn in range(len(ring)):
            yield [ring[place - turn] for place in places]
