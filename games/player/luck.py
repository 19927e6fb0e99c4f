"""Measures a game's luck: the chance with each new card, against the mean over those it could have been.

Throughout, `positions` holds the game after every entry of its log, from the start, and `actions` that log.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.engine import Action, Position, parse_action
from games.player.chances import chance
from games.player.levels import LOOK
from games.player.never_seen import NeverSeen
from games.player.table import SeenTable

_CUSHION = 0.01
"""Added to both chances of a ratio, so that one hopeless table cannot cancel every other card."""


class Sighting(NamedTuple):
    chance: float
    """With the cards that were shown."""
    mean: float
    """Over the cards that could have been."""

    @property
    def luck(self) -> float:
        return self.chance - self.mean

    @property
    def ratio(self) -> float:
        return (self.chance + _CUSHION) / (self.mean + _CUSHION)


def log_luck(positions: Sequence[Position], actions: Sequence[str]) -> float:
    """The log10 of the product of a game's ratios. Games add up.

    On evenly shuffled deals the product has expectation 1 for anyone who cannot know the cards, however
    strong. So their running sum ever reaches `x` with a probability of at most `10 ** -x`.
    """
    found = (sighting(positions[:seq], parse_action(actions[seq - 1])) for seq in first_sightings(positions))
    return sum(math.log10(each.ratio) for each in found)


def first_sightings(positions: Sequence[Position]) -> list[int]:
    """Each `seq` that showed a card for the first time."""
    unseen = accumulate(positions[1:], NeverSeen.then, initial=NeverSeen.after(positions[:1]))
    return [seq for seq, (before, after) in enumerate(pairwise(unseen), start=1) if before != after]


def sighting(history: Sequence[Position], action: Action) -> Sighting:
    """For an action from the last of these positions."""
    tables = [SeenTable.of(position.after(action)) for position in _alternatives(history, action)]
    copies = Counter(tables)
    chances = {table: chance(table, LOOK) for table in copies}
    return Sighting(chances[tables[0]], sum(chances[table] * copies[table] / len(tables) for table in copies))


def _alternatives(history: Sequence[Position], action: Action) -> Iterator[Position]:
    """The true position, and each turn of its never-seen cards round a ring of their places.

    Every card takes its turn in every place, and any turn is as likely to be the true one. That keeps the
    ratio's expectation at exactly 1 even for a deal, whose hands are too many to try.
    """
    position, unseen = history[-1], NeverSeen.after(history)
    rng = random.Random(repr(SeenTable.of(position)))
    ring = rng.sample(unseen.places(), unseen.size)
    cards = dict(zip(unseen.places(), unseen.cards(position), strict=True))
    # The cards that stay hidden are laid afresh, so that their true order has no say.
    hidden = unseen.then(position.after(action)).places()
    cards.update(zip(hidden, rng.sample(sorted(cards[place] for place in hidden), len(hidden)), strict=True))
    for turn in range(len(ring)):
        turned = {place: cards[ring[index - turn]] for index, place in enumerate(ring)}
        yield unseen.refilled(position, map(turned.__getitem__, cards))
