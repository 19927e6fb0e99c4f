"""Finds the chance that each new card gave, and the chances that the other possible cards would have given.

Throughout, `positions` holds the game after every entry of its log, from the start.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from games.engine import Action, Position
from games.player.chances import chance
from games.player.levels import Effort
from games.player.never_seen import NeverSeen
from games.player.table import SeenTable


def first_sightings(positions: Sequence[Position]) -> list[int]:
    """Lists each `seq` that showed a card for the first time."""
    unseen = accumulate(positions[1:], NeverSeen.then, initial=NeverSeen.after(positions[:1]))
    return [seq for seq, (before, after) in enumerate(pairwise(unseen), start=1) if before != after]


def possible_chances(history: Sequence[Position], action: Action, effort: Effort) -> list[float]:
    """Lists the chance after an action: with the true cards first, then with equally likely others."""
    tables = [SeenTable.of(position.after(action)) for position in _alternatives(history, action)]
    chances = {table: chance(table, effort) for table in set(tables)}
    return [chances[table] for table in tables]


def _alternatives(history: Sequence[Position], action: Action) -> Iterator[Position]:
    """Yields the true position, then each with its never-seen cards moved one more place round a ring.

    Every card takes its turn in every place, and any turn is as likely to be the true one. That keeps the
    mean fair even for a deal, whose hands are too many to try.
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
