"""Orders results and awards points, for every competition.

A result's place is one integer, its key: lower is better, and equal keys share a rank. Winners have the keys
below `FIRST_LOSS`. Everyone else goes by progress, then by when they reached it. Boards store keys.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from django.db.models import BigIntegerField, Case, F, When
from django.db.models.functions import Cast

from games.engine import Status
from games.models import Game

FIRST_LOSS = 0
VOIDED = 1 << 62
"""Added to a key, this puts it behind every result that stands."""
_FASTEST = -(1 << 61)
_MINOR_BITS = 32

FOR_TURNING_UP, FOR_WINNING, FOR_PLACING = 10, 30, 60


class Figures(NamedTuple):
    """The numbers that describe a game's result. They are all that rivals may know of it."""

    elapsed_ms: int
    status: str
    progress: int
    progress_ms: int
    moves: int
    score: int
    runs: int


Result: TypeAlias = Game | Figures


def key_by_score(result: Result) -> int:
    """Returns a key that orders winners by score, then by time."""
    won = result.status == Status.WON
    return first_key_scoring(result.score) + result.elapsed_ms if won else _key_by_progress(result)


def key_by_score_of(game: str) -> Case:
    """Returns `key_by_score` as an SQL expression, for the game that this field points at."""
    score, progress = (Cast(f"{game}__{name}", BigIntegerField()) for name in ("score", "progress"))
    won = FIRST_LOSS - (score + 1) * (1 << _MINOR_BITS) + F(f"{game}__elapsed_ms")
    lost = FIRST_LOSS + (100 - progress) * (1 << _MINOR_BITS) + F(f"{game}__progress_ms")
    return Case(
        When(**{f"{game}__status": Status.WON.value}, then=won), default=lost, output_field=BigIntegerField()
    )


def key_by_time(result: Result) -> int:
    """Returns a key that orders winners by time, then by moves."""
    return _FASTEST + time_then_moves(result) if result.status == Status.WON else _key_by_progress(result)


def time_then_moves(result: Result) -> int:
    return (result.elapsed_ms << _MINOR_BITS) + result.moves


def _key_by_progress(result: Result) -> int:
    return first_key_reaching(result.progress) + result.progress_ms


def first_key_scoring(score: int) -> int:
    """Returns the lowest key of a win with this score."""
    return FIRST_LOSS - ((score + 1) << _MINOR_BITS)


def first_key_reaching(progress: int) -> int:
    """Returns the lowest key of a lost game with this progress."""
    return FIRST_LOSS + ((100 - progress) << _MINOR_BITS)


def score_of(winning_key: int) -> int:
    return (FIRST_LOSS - winning_key - 1) >> _MINOR_BITS


def progress_of(losing_key: int) -> int:
    return 100 - ((losing_key - FIRST_LOSS) >> _MINOR_BITS)


def time_of(key: int) -> int:
    """Reads the time from a `key_by_score`: how long a win took, or when a loss reached its progress."""
    return (key - FIRST_LOSS) % (1 << _MINOR_BITS)


def ranks_of(keys: Sequence[int] | Sequence[tuple[int, ...]]) -> list[int]:
    first = {key: rank for rank, key in reversed(list(enumerate(sorted(keys), 1)))}
    return [first[key] for key in keys]


def share_beaten(whole: int, behind: int, players: int) -> int:
    """Returns `whole` times the share of the other players who are behind, rounded down."""
    return whole * behind // max(players - 1, 1)


def points_for(key: int, behind: int, players: int) -> int:
    return FOR_TURNING_UP + FOR_WINNING * (key < FIRST_LOSS) + share_beaten(FOR_PLACING, behind, players)
