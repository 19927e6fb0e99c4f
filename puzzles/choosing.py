"""Chooses which puzzles a player gets."""

import random
from bisect import bisect_left
from collections.abc import Collection
from enum import StrEnum
from itertools import chain

from accounts.models import Player
from infra import clock
from puzzles.collection import LESSONS, daily_puzzle, shipped
from puzzles.engine.puzzle import Theme
from puzzles.models import PuzzleDifficulty
from puzzles.queries import missed_due, own_waiting, record_of, whole_puzzles
from puzzles.rating import CHOICE, draw_near
from puzzles.schemas import WholePuzzle

LONGEST_SERIES = 60
_EASIEST = 950.0


class PuzzleSet(StrEnum):
    NEW = "new"
    MISSED = "missed"
    OWN = "own"
    STREAK = "streak"
    RUSH = "rush"


RATING_STEPS = {PuzzleSet.STREAK: 35, PuzzleSet.RUSH: 15}
"""How much harder each puzzle of a series is than the one before."""


def choose(
    player: Player | None,
    kind: PuzzleSet,
    count: int = 1,
    mode: str | None = None,
    theme: Theme | None = None,
    skip: Collection[str] = (),
) -> list[WholePuzzle]:
    """Returns up to `count` puzzles, or a whole series. `mode` and `theme` narrow only new puzzles."""
    if kind is PuzzleSet.NEW:
        chosen = near_rating(player, count, mode, theme, skip)
    elif kind is PuzzleSet.MISSED:
        chosen = list(
            missed_due(player).exclude(puzzle_id__in=skip).values_list("puzzle_id", flat=True)[:count]
        )
    elif kind is PuzzleSet.OWN:
        chosen = list(own_waiting(player).exclude(pk__in=skip).values_list("pk", flat=True)[:count])
    else:
        chosen = _ever_harder(player, RATING_STEPS[kind])
    return whole_puzzles(chosen, player.pk if player else None)


def near_rating(
    player: Player | None,
    count: int = 1,
    mode: str | None = None,
    theme: Theme | None = None,
    skip: Collection[str] = (),
) -> list[str]:
    """Returns the ids of puzzles near the player's rating. They repeat only if no new one is left."""
    ratings, attempted = _ratings(mode, theme, skip), _attempted(player)
    candidates = ratings.keys() - attempted or ratings.keys()
    return draw_near(
        record_of(player).mu, {each: ratings[each] for each in candidates}, count, random.Random()
    )


def _ever_harder(player: Player | None, step: int) -> list[str]:
    ratings, attempted = _ratings(), _attempted(player)
    left, chosen = sorted(ratings, key=ratings.__getitem__), []
    for number in range(LONGEST_SERIES):
        start = bisect_left(left, _EASIEST + number * step, key=ratings.__getitem__)
        suitable = left[start : start + CHOICE] if start + CHOICE < len(left) else left[-CHOICE:]
        chosen.append(random.choice([each for each in suitable if each not in attempted] or suitable))
        left.remove(chosen[-1])
    return sorted(chosen, key=ratings.__getitem__)


def _ratings(
    mode: str | None = None, theme: Theme | None = None, skip: Collection[str] = ()
) -> dict[str, float]:
    """Returns the rating of each puzzle that may be chosen. Today's daily and the lessons are kept back."""
    kept_back = {*skip, daily_puzzle(clock.today()).id, *chain(*LESSONS.values())}
    learnt = dict(PuzzleDifficulty.objects.values_list("puzzle_id", "mu"))
    return {
        puzzle.id: learnt.get(puzzle.id, puzzle.first_rating)
        for puzzle in shipped().values()
        if mode in (None, puzzle.mode)
        and (not theme or theme in puzzle.themes)
        and puzzle.id not in kept_back
    }


def _attempted(player: Player | None) -> set[str]:
    return set(player.puzzle_attempts.values_list("puzzle_id", flat=True)) if player else set()
