"""A page of any board, as the site, the API and the socket show it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from django.db.models import QuerySet

from accounts.models import HAS_PROFILE, Player
from daily.models import Challenge
from daily.queries import attempted_game, find_challenge
from daily.streaks import streak_of
from infra.pages import PAGE_SIZE
from leaderboards.boards import RESULT_FIELDS, BoardName, Kind, keys_of, streak_board
from leaderboards.models import Row
from leaderboards.queries.ranking import Ranking, ranks_from

LEADERS = 10
"""How many of a day's top rows are shown live."""


class Placed(msgspec.Struct):
    rank: int
    player: str
    player_kind: str
    has_profile: bool


class DailyStanding(Placed):
    """A result on a day's board. `game` is null while the deal is sealed, and `points` until paid."""

    status: str
    progress: int
    progress_ms: int
    moves: int
    score: int
    elapsed_ms: int
    clean: bool
    game: str | None
    points: int | None


class PointsStanding(Placed):
    """A player's points in a period. `days` is how many challenges they came from."""

    points: int
    days: int


class StreakStanding(Placed):
    """A player's longest streak, in `days`."""

    days: int


class Ranked(Protocol):
    rank: int
    player: str


S = TypeVar("S", bound=Ranked)


@dataclass(frozen=True)
class Page(Generic[S]):
    standings: list[S]
    own: S | None
    """The viewer's, on whichever page it is. A guest's says where it would stand."""
    size: int
    number: int
    length: int

    @property
    def pages(self) -> int:
        return max(1, -(-self.size // self.length))

    @property
    def shown(self) -> list[tuple[S, bool]]:
        """The standings, each with whether it is the viewer's. Theirs is added if it is on another page."""
        listed = [(each, self.own is not None and each.player == self.own.player) for each in self.standings]
        if self.own is None or any(own for _, own in listed):
            return listed
        # It goes first in its rank, because a guest's result is ahead of the row that now holds that rank.
        return sorted([(self.own, True), *listed], key=lambda pair: pair[0].rank)

    @property
    def own_page(self) -> int | None:
        """The page on which the viewer's rank begins, unless this one lists them."""
        if self.own is None or self.own in self.standings:
            return None
        return min((self.own.rank - 1) // self.length + 1, self.pages)


class Line(NamedTuple):
    """A board's row, with its player's name and its game's figures. It loads far faster than models."""

    key: int
    player: str
    player_kind: str
    has_profile: bool = False
    points: int = 0
    days: int = 0
    game: str | None = None
    status: str = ""
    score: int = 0
    moves: int = 0
    progress: int = 0
    progress_ms: int = 0
    elapsed_ms: int = 0
    is_clean: bool = False


def daily_page(
    day: date,
    mode: str,
    viewer: Player | None,
    *,
    by: str = Kind.SCORE,
    bots: bool = False,
    number: int = 1,
    length: int = PAGE_SIZE,
) -> Page[DailyStanding]:
    challenge = find_challenge(day, mode)
    if challenge is None:
        return Page([], None, 0, number, length)
    standing = partial(daily_standing, sealed=challenge.deal.sealed)
    own = own_line(challenge, viewer, by) if viewer and viewer.declared_bot == bots else None
    return _page(BoardName(by, mode, day, bots), own, number, length, standing)


def points_page(name: BoardName, viewer: Player | None, *, number: int = 1) -> Page[PointsStanding]:
    def standing(line: Line, rank: int) -> PointsStanding:
        return PointsStanding(rank, line.player, line.player_kind, line.has_profile, line.points, line.days)

    return _page(name, _stored_line(name, viewer), number, PAGE_SIZE, standing)


def streaks_page(viewer: Player | None, *, bots: bool = False, number: int = 1) -> Page[StreakStanding]:
    def standing(line: Line, rank: int) -> StreakStanding:
        return StreakStanding(rank, line.player, line.player_kind, line.has_profile, line.days)

    own = _stored_line(streak_board(bots), viewer)
    if viewer and viewer.is_guest and not bots and (longest := streak_of(viewer).longest):
        own = Line(-longest, viewer.username, viewer.kind, days=longest)
    return _page(streak_board(bots), own, number, PAGE_SIZE, standing)


def own_line(challenge: Challenge, viewer: Player, by: str = Kind.SCORE) -> Line | None:
    """Returns the viewer's line on a day's board. A guest gets the line that signing up would give them."""
    if not viewer.is_guest:
        return _stored_line(BoardName(by, challenge.mode, challenge.date, viewer.declared_bot), viewer)
    game = attempted_game(viewer.pk, challenge.pk)
    if game and game.finished and not game.voided and by in (keys := keys_of(game)):
        figures = {name: getattr(game, name) for name in RESULT_FIELDS}
        return Line(keys[by], viewer.username, viewer.kind, game=game.pk, **figures)
    return None


def daily_standing(line: Line, rank: int, *, sealed: bool) -> DailyStanding:
    return DailyStanding(
        rank=rank,
        player=line.player,
        player_kind=line.player_kind,
        has_profile=line.has_profile,
        status=line.status,
        progress=line.progress,
        progress_ms=line.progress_ms,
        moves=line.moves,
        score=line.score,
        elapsed_ms=line.elapsed_ms,
        clean=line.is_clean,
        game=None if sealed else line.game,
        points=line.points or None,
    )


def _as_lines(rows: QuerySet[Row]) -> list[Line]:
    paths: dict[str, Any] = {name: f"game__{name}" for name in RESULT_FIELDS}
    paths |= {"player": "player__username", "player_kind": "player__kind", "has_profile": HAS_PROFILE}
    return [Line._make(row) for row in rows.values_list(*(paths.get(name, name) for name in Line._fields))]


def _stored_line(name: BoardName, viewer: Player | None) -> Line | None:
    if viewer is None or viewer.is_guest:
        return None
    return next(iter(_as_lines(Row.objects.filter(name.lookup(), player=viewer))), None)


def _page(
    name: BoardName, own: Line | None, number: int, length: int, standing: Callable[[Line, int], S]
) -> Page[S]:
    ranking, start = Ranking(name), (number - 1) * length
    lines = _as_lines(ranking.rows(start, length))
    ahead = ranking.ahead_of(line.key for line in [*lines[:1], own] if line)
    ranks = ranks_from((line.key for line in lines), start, ahead[lines[0].key] + 1) if lines else []
    standings = [standing(line, rank) for line, rank in zip(lines, ranks, strict=True)]
    return Page(standings, standing(own, ahead[own.key] + 1) if own else None, ranking.size, number, length)
