"""Works out ranks, points and a knockout's cut from results alone."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from games.results import points_for, ranks_of

Keys: TypeAlias = Mapping[int, int | None]
"""One round: for the id of each entrant who had a game, its key, or `None` if they missed the round."""

EVERYONE_GOES_ON = 1 << 62
"""The cut of a round in which nobody moved. It is worse than any key, and even a missed round passes it."""


class Placed(NamedTuple):
    rank: int
    points: int


class Leaving(NamedTuple):
    """When a player left a knockout: how many rounds had ended, and 1 for the first to leave."""

    rounds_ended: int
    order: int


class RoundPlaces:
    """The ranks and points of one round. Those who `left` a knockout during it rank behind all others."""

    def __init__(self, keys: Keys, left: Collection[int] = ()) -> None:
        played = {entrant: key for entrant, key in keys.items() if key is not None}
        self._keys = {entrant: key for entrant, key in played.items() if entrant not in left}
        self._stayed = [entrant for entrant in keys if entrant not in left]
        sharing, players = Counter(self._keys.values()), len(played)
        ranks = ranks_of(list(self._keys.values()))
        self._placed = {
            entrant: Placed(rank, points_for(key, players - (rank - 1) - sharing[key], players))
            for (entrant, key), rank in zip(self._keys.items(), ranks, strict=True)
        }
        for entrant in keys.keys() & left:
            points = points_for(played[entrant], 0, players) if entrant in played else 0
            self._placed[entrant] = Placed(len(self._stayed) + 1, points)
        self._missed = Placed(len(self._keys) + 1, 0)

    def of(self, entrant: int) -> Placed:
        return self._placed.get(entrant, self._missed)

    def cut_for(self, places: int) -> int:
        """Returns the worst key that goes on, when there are that many places in the next round."""
        return max(sorted(self._keys.values())[:places], default=EVERYONE_GOES_ON)

    def passing(self, cut: int) -> set[int]:
        """Returns the entrants whose result is at least as good as the cut."""
        return {entrant for entrant in self._stayed if self._keys.get(entrant, EVERYONE_GOES_ON) <= cut}


def places_after(players: int) -> int:
    """Returns how many go on from a knockout round that this many players began, if there is no tie."""
    return players - players // 2


def rounds_to_decide(players: int) -> int:
    """Returns how many knockout rounds it takes until one player is left, if there is no tie."""
    return max(players - 1, 0).bit_length()


def left_during(number: int, leavings: Mapping[int, Leaving]) -> set[int]:
    """Returns the entrants who left before that round ended."""
    return {entrant for entrant, leaving in leavings.items() if leaving.rounds_ended < number}


@dataclass
class Total:
    out: bool = False
    rank: int = 1
    points: int = 0
    rank_sum: int = 0
    by_round: list[list[int | None]] = field(default_factory=list)
    """For each round: the rank in it (`None` if missed), its points, and the overall place after it."""


def rank_by_points(entrants: Collection[int], rounds: Sequence[Keys]) -> dict[int, Total]:
    """Scores a live or an open tournament: by points, then by the lower sum of ranks."""
    totals = {entrant: Total() for entrant in entrants}
    for keys in rounds:
        places = RoundPlaces(keys)
        _add_round(totals, places)
        _set_ranks(totals, [(-total.points, total.rank_sum) for total in totals.values()])
        _record_round(totals, keys, places)
    return totals


class EndedRound(NamedTuple):
    keys: Keys
    cut: int | None
    """The worst key that went on, as fixed when the round ended. The last round has none."""


class _Fate(IntEnum):
    """What became of a player in the last knockout round that they reached, best first."""

    STILL_IN = 0
    LEFT_IN_THE_BREAK = 1
    BELOW_THE_CUT = 2
    LEFT_IN_THE_ROUND = 3


def rank_knockout(
    entrants: Collection[int],
    rounds: Sequence[EndedRound],
    *,
    playing: Collection[int] | None,
    leavings: Mapping[int, Leaving],
) -> dict[int, Total]:
    """Scores a knockout: the later a player went out, the better their place.

    `playing` are those in the round that is under way, if one is. Whoever was given a round has reached it,
    even if an earlier result of theirs is voided afterwards.
    """
    totals = {entrant: Total() for entrant in entrants}
    # What the standings are sorted by: the latest round first, then the fate in it, then a tie-break.
    order = dict.fromkeys(totals, (0, _Fate.STILL_IN, 0))
    for number, (keys, cut) in enumerate(rounds, 1):
        in_next_round = rounds[number].keys if number < len(rounds) else playing or ()
        left_in_break = left_during(number + 1, leavings).difference(in_next_round)
        left = left_during(number, leavings)
        places = RoundPlaces(keys, left)
        passing = places.passing(EVERYONE_GOES_ON if cut is None else cut)
        for entrant in keys:
            if entrant in left:
                order[entrant] = (-number, _Fate.LEFT_IN_THE_ROUND, -leavings[entrant].order)
            elif entrant not in passing:
                order[entrant] = (-number, _Fate.BELOW_THE_CUT, places.of(entrant).rank)
            elif entrant in left_in_break:
                order[entrant] = (-number, _Fate.LEFT_IN_THE_BREAK, -leavings[entrant].order)
            else:
                order[entrant] = (-number, _Fate.STILL_IN, places.of(entrant).rank)
        _add_round(totals, places)
        _set_ranks(totals, list(order.values()))
        _record_round(totals, keys, places)
    latest = len(rounds) + (playing is not None)
    for entrant in playing or ():
        if entrant in leavings:
            order[entrant] = (-latest, _Fate.LEFT_IN_THE_ROUND, -leavings[entrant].order)
        else:
            order[entrant] = (-latest, _Fate.STILL_IN, totals[entrant].rank)
    _set_ranks(totals, list(order.values()))
    for entrant, total in totals.items():
        total.out = order[entrant][:2] != (-latest, _Fate.STILL_IN)
    return totals


def _add_round(totals: dict[int, Total], places: RoundPlaces) -> None:
    for entrant, total in totals.items():
        total.points += places.of(entrant).points
        total.rank_sum += places.of(entrant).rank


def _set_ranks(totals: dict[int, Total], order: Sequence[tuple[int, ...]]) -> None:
    for total, rank in zip(totals.values(), ranks_of(order), strict=True):
        total.rank = rank


def _record_round(totals: dict[int, Total], keys: Keys, places: RoundPlaces) -> None:
    for entrant, total in totals.items():
        rank, points = places.of(entrant)
        total.by_round.append([None if keys.get(entrant) is None else rank, points, total.rank])
