"""A page of any board, as the site, the API and the socket show it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

import msgspec

from accounts.models import Player
from daily.models import Challenge
from daily.queries import find_challenge
from daily.streaks import streak_of
from games.actions import settled
from games.models import Game
from leaderboards.boards import STREAKS, BoardName, Kind, keys_of
from leaderboards.models import Row
from leaderboards.ranking import Ranking, ranks_of

PAGE_SIZE = 50
LEADERS = 10
"""How much of a day's board is shown live."""


class Placed(msgspec.Struct):
    rank: int
    player: str
    player_kind: str


class DailyStanding(Placed):
    """`game` is null while the deal is sealed, and `points` until the day is settled."""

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
    """`days` is how many challenges the points came from."""

    points: int
    days: int


class StreakStanding(Placed):
    """`days` is the player's longest streak."""

    days: int


S = TypeVar("S", bound=Placed)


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
        """Each standing and whether it is the viewer's, which is added if it is on another page."""
        listed = [(each, self.own is not None and each.player == self.own.player) for each in self.standings]
        if self.own is None or any(own for _, own in listed):
            return listed
        return sorted([*listed, (self.own, True)], key=lambda pair: pair[0].rank)

    @property
    def own_page(self) -> int | None:
        """The page on which the viewer's rank begins."""
        return min((self.own.rank - 1) // self.length + 1, self.pages) if self.own else None


def daily_page(
    day: date,
    mode: str,
    viewer: Player | None,
    *,
    by: str = Kind.SCORE,
    number: int = 1,
    length: int = PAGE_SIZE,
) -> Page[DailyStanding]:
    challenge = find_challenge(day, mode)
    if challenge is None:
        return Page([], None, 0, number, length)
    sealed = challenge.sealed
    own = own_row(challenge, viewer, by)
    ranking = Ranking(BoardName(by, mode, day))
    return _page(ranking, own, number, length, lambda row, rank: daily_standing(row, rank, sealed=sealed))


def points_page(name: BoardName, viewer: Player | None, *, number: int = 1) -> Page[PointsStanding]:
    def standing(row: Row, rank: int) -> PointsStanding:
        return PointsStanding(rank, row.player.username, row.player.kind, row.points, row.days)

    return _page(Ranking(name), _stored_row(name, viewer), number, PAGE_SIZE, standing)


def streaks_page(viewer: Player | None, *, number: int = 1) -> Page[StreakStanding]:
    def standing(row: Row, rank: int) -> StreakStanding:
        return StreakStanding(rank, row.player.username, row.player.kind, row.days)

    own = _stored_row(STREAKS, viewer)
    if viewer and viewer.is_guest and (longest := streak_of(viewer).longest):
        own = Row(player=viewer, key=-longest, days=longest)
    return _page(Ranking(STREAKS), own, number, PAGE_SIZE, standing)


def own_row(challenge: Challenge, viewer: Player | None, by: str = Kind.SCORE) -> Row | None:
    """The viewer's row on one of a day's boards. A guest gets the row that signing up would store."""
    if viewer is None or not viewer.is_guest:
        return _stored_row(BoardName(by, challenge.mode, challenge.date), viewer)
    game = Game.objects.filter(attempt__challenge=challenge, attempt__player=viewer, voided=False).first()
    if game and (game := settled(game)).finished and by in (keys := keys_of(game)):
        return Row(player=viewer, game=game, key=keys[by])
    return None


def daily_standing(row: Row, rank: int, *, sealed: bool) -> DailyStanding:
    game = row.game
    assert game is not None
    return DailyStanding(
        rank=rank,
        player=row.player.username,
        player_kind=row.player.kind,
        status=game.status,
        progress=game.progress,
        progress_ms=game.progress_ms,
        moves=game.moves,
        score=game.score,
        elapsed_ms=game.elapsed_ms,
        clean=game.is_clean,
        game=None if sealed else game.pk,
        points=row.points or None,
    )


def _stored_row(name: BoardName, viewer: Player | None) -> Row | None:
    if viewer is None or viewer.is_guest:
        return None
    return Row.objects.filter(name.lookup(), player=viewer).select_related("player", "game").first()


def _page(
    ranking: Ranking, own: Row | None, number: int, length: int, standing: Callable[[Row, int], S]
) -> Page[S]:
    start = (number - 1) * length
    rows = list(ranking.rows(start, length).select_related("player", "game"))
    ahead = ranking.ahead_of(row.key for row in [*rows[:1], own] if row)
    ranks = ranks_of((row.key for row in rows), start, ahead[rows[0].key] + 1) if rows else []
    standings = [standing(row, rank) for row, rank in zip(rows, ranks, strict=True)]
    return Page(standings, standing(own, ahead[own.key] + 1) if own else None, ranking.size, number, length)
