"""Ranks and points, from results alone."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from games.results import points_for, ranks_of

Keys: TypeAlias = Mapping[int, int | None]
"""One round: for the id of each entrant who had a game, its key, or `None` if they missed the round."""


class Placed(NamedTuple):
    rank: int
    points: int


class RoundPlaces:
    def __init__(self, keys: Keys) -> None:
        played = {entrant: key for entrant, key in keys.items() if key is not None}
        sharing, players = Counter(played.values()), len(played)
        self.placed = {
            entrant: Placed(rank, points_for(key, players - (rank - 1) - sharing[key], players))
            for (entrant, key), rank in zip(played.items(), ranks_of(list(played.values())), strict=True)
        }
        self.missed = Placed(players + 1, 0)
        ranks = sorted(self.of(entrant).rank for entrant in keys)
        self.cut = ranks[len(ranks) - len(ranks) // 2 - 1] if ranks else 0
        """The worst rank that stays in a knockout. Those tied across the middle all have it."""

    def of(self, entrant: int) -> Placed:
        return self.placed.get(entrant, self.missed)


@dataclass
class Score:
    out: bool = False
    rank: int = 1
    points: int = 0
    rank_sum: int = 0
    by_round: list[list[int | None]] = field(default_factory=list)
    """For each round: the rank in it (`None` if missed), its points, and the place in the standings after it."""


def score_by_points(entrants: Collection[int], rounds: Sequence[Keys]) -> dict[int, Score]:
    scores = {entrant: Score() for entrant in entrants}
    for places in map(RoundPlaces, rounds):
        _add_round(scores, places)
        _place(scores, places, [(-score.points, score.rank_sum) for score in scores.values()])
    return scores


def score_knockout(
    entrants: Collection[int], rounds: Sequence[Keys], *, has_more: bool, playing: Collection[int] | None
) -> dict[int, Score]:
    """`rounds` have ended. `playing` are those in the round that is under way, if one is.

    Whoever was given a later round has reached it, even if a result is voided afterwards.
    """
    scores = {entrant: Score() for entrant in entrants}
    reached = dict.fromkeys(scores, (0, 0))
    for number, keys in enumerate(rounds, 1):
        places = RoundPlaces(keys)
        _add_round(scores, places)
        reached |= {entrant: (-number, places.of(entrant).rank) for entrant in keys}
        _place(scores, places, list(reached.values()))
        for entrant, score in scores.items():
            below_cut = (has_more or number < len(rounds)) and places.of(entrant).rank > places.cut
            score.out = entrant not in keys or below_cut
    if playing is not None:
        for entrant, score in scores.items():
            score.out = entrant not in playing
    return scores


def _add_round(scores: dict[int, Score], places: RoundPlaces) -> None:
    for entrant, score in scores.items():
        score.points += places.of(entrant).points
        score.rank_sum += places.of(entrant).rank


def _place(scores: dict[int, Score], places: RoundPlaces, order: list[tuple[int, int]]) -> None:
    for (entrant, score), rank in zip(scores.items(), ranks_of(order), strict=True):
        placed = places.placed.get(entrant)
        score.rank = rank
        score.by_round.append([placed.rank, placed.points, rank] if placed else [None, 0, rank])
