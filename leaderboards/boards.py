"""Which boards there are, and how each orders its rows."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from daily.days import month_end
from games import results
from games.engine import Status
from games.models import Game
from infra import clock
from leaderboards.models import Board

Kind = Board.Kind
DAY_KINDS = (Kind.SCORE, Kind.TIME, Kind.CLEAN)
PERIOD_KINDS = (Kind.WEEK, Kind.MONTH, Kind.ALL_TIME)

TOPIC = "boards"
"""Notified with `BoardName.channel` when a day's boards change."""


class BoardName(NamedTuple):
    kind: str
    mode: str
    start: date
    bots: bool = False

    @classmethod
    def covering(cls, kind: str, mode: str, day: date, bots: bool = False) -> "BoardName":
        match kind:
            case Kind.WEEK:
                return cls(kind, mode, day - timedelta(days=day.weekday()), bots)
            case Kind.MONTH:
                return cls(kind, mode, day.replace(day=1), bots)
            case Kind.ALL_TIME:
                return cls(kind, mode, date.min, bots)
        return cls(kind, mode, day, bots)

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


def streak_board(bots: bool) -> BoardName:
    return BoardName(Kind.STREAKS, "", date.min, bots)


RESULT_FIELDS = ("status", "score", "moves", "progress", "progress_ms", "elapsed_ms", "is_clean")


def keys_of(game: Game) -> dict[str, int]:
    """Returns a finished game's key on each of the day's boards that it is on. Reads `RESULT_FIELDS`."""
    keys: dict[str, int] = {Kind.SCORE: results.key_by_score(game)}
    if game.status == Status.WON:
        keys[Kind.TIME] = results.time_then_moves(game)
    if game.is_clean:
        keys[Kind.CLEAN] = keys[Kind.SCORE]
    return keys


def is_ranked(player: Player) -> bool:
    return player.is_active and not player.is_guest


def ranked_on(name: BoardName) -> Q:
    """Returns a filter, for any model with a `player`, for the players who belong on this board."""
    return Q(player__is_active=True, player__declared_bot=name.bots) & ~Q(player__kind=Player.Kind.GUEST)


def lock_boards(names: Iterable[BoardName]) -> dict[BoardName, int]:
    """Creates and locks boards in one statement, in the order of their names, and returns their ids."""
    ordered, now = sorted(set(names)), clock.now()
    boards = Board.objects.bulk_create(
        [Board(**name._asdict(), locked_at=now) for name in ordered],
        update_conflicts=True,
        unique_fields=BoardName._fields,
        update_fields=["locked_at"],
    )
    return {name: board.pk for name, board in zip(ordered, boards, strict=True)}
