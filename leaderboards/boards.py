"""Which boards there are, and how each orders its rows."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple, Protocol

from django.db.models import Q

from accounts.models import Player
from daily.days import month_end
from games.engine import Status
from infra import clock
from leaderboards.models import Board

Kind = Board.Kind
DAY_KINDS = (Kind.SCORE, Kind.TIME, Kind.CLEAN)
PERIOD_KINDS = (Kind.WEEK, Kind.MONTH, Kind.ALL_TIME)

TOPIC = "boards"
"""Nudged with `BoardName.channel` when a day's boards change."""

RANKED = Q(player__is_active=True) & ~Q(player__kind=Player.Kind.GUEST)

_MINOR_BITS = 32
FIRST_LOSS = 0
"""On a score board, wins have the keys below this one."""


class BoardName(NamedTuple):
    kind: str
    mode: str
    start: date

    @classmethod
    def covering(cls, kind: str, mode: str, day: date) -> "BoardName":
        match kind:
            case Kind.WEEK:
                return cls(kind, mode, day - timedelta(days=day.weekday()))
            case Kind.MONTH:
                return cls(kind, mode, day.replace(day=1))
            case Kind.ALL_TIME:
                return cls(kind, mode, date.min)
        return cls(kind, mode, day)

    @property
    def end(self) -> date:
        """The last day that it covers."""
        match self.kind:
            case Kind.WEEK:
                return self.start + timedelta(days=6)
            case Kind.MONTH:
                return month_end(self.start)
        return self.start if self.kind in DAY_KINDS else date.max

    @property
    def channel(self) -> str:
        return f"{self.start}/{self.mode}"

    def lookup(self, path: str = "board__") -> Q:
        return Q(**{path + field: value for field, value in self._asdict().items()})


STREAKS = BoardName(Kind.STREAKS, "", date.min)


class Result(Protocol):
    """The figures of a finished game that place it."""

    status: str
    score: int
    moves: int
    progress: int
    progress_ms: int
    elapsed_ms: int
    is_clean: bool


RESULT_FIELDS = tuple(Result.__annotations__)


def keys_of(result: Result) -> dict[str, int]:
    """The key of a result on each of its day's boards that admits it."""
    keys: dict[str, int] = {}
    if result.status == Status.WON:
        keys[Kind.SCORE] = first_key_scoring(result.score) + result.elapsed_ms
        keys[Kind.TIME] = (result.elapsed_ms << _MINOR_BITS) + result.moves
    else:
        keys[Kind.SCORE] = first_key_reaching(result.progress) + result.progress_ms
    if result.is_clean:
        keys[Kind.CLEAN] = keys[Kind.SCORE]
    return keys


def first_key_scoring(score: int) -> int:
    """Wins with a higher score have lower keys than this."""
    return FIRST_LOSS - ((score + 1) << _MINOR_BITS)


def first_key_reaching(progress: int) -> int:
    """Wins, and games that got further, have lower keys than this."""
    return FIRST_LOSS + ((100 - progress) << _MINOR_BITS)


def score_of(winning_key: int) -> int:
    return (FIRST_LOSS - winning_key - 1) >> _MINOR_BITS


def is_ranked(player: Player) -> bool:
    return player.is_active and not player.is_guest


def lock_boards(names: Iterable[BoardName]) -> dict[BoardName, int]:
    """Make and lock boards in one statement, and give their ids.

    A transaction locks a player, then days' boards, then periods' boards, then the streaks' board,
    each group in one call. As every call goes in the order of names, no two wait for each other.
    """
    ordered, now = sorted(set(names)), clock.now()
    boards = Board.objects.bulk_create(
        [Board(**name._asdict(), locked_at=now) for name in ordered],
        update_conflicts=True,
        unique_fields=BoardName._fields,
        update_fields=["locked_at"],
    )
    return {name: board.pk for name, board in zip(ordered, boards, strict=True)}
