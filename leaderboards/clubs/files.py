"""A club's tables as rows for a spreadsheet: a heading, and then a row for each player."""

import sys
from collections.abc import Iterator
from datetime import date

from clubs.models import Club
from clubs.queries import roster_of
from games.engine import MODES
from leaderboards.clubs.queries.days import day_page
from leaderboards.clubs.queries.seasons import season_page
from races.models import Rating


def day_rows(club: Club, day: date, mode: str) -> Iterator[list[object]]:
    yield ["rank", "name", "player", "points", "status", "progress", "moves", "score", "seconds", "clean"]
    for row in day_page(club.pk, day, mode, None, length=sys.maxsize).standings:
        figures = [row.status, row.progress, row.moves, row.score, row.elapsed_ms / 1000, int(row.clean)]
        yield [row.rank, row.display_name, row.player, row.points, *figures]


def season_rows(club: Club, month: date) -> Iterator[list[object]]:
    yield ["rank", "name", "player", "points", "played", "won"]
    for row in season_page(club.pk, month, None, length=sys.maxsize).standings:
        yield [row.rank, row.display_name, row.player, row.points, row.played, row.won]


def member_rows(club: Club) -> Iterator[list[object]]:
    roster, stays = roster_of(club.pk), club.memberships.current()
    rated = Rating.objects.filter(races__gt=0, player__in=stays.values("player"))
    ratings = {
        (player_id, mode): round(mu) for player_id, mode, mu in rated.values_list("player", "mode", "mu")
    }
    yield ["name", "player", "role", *(f"rating_{mode}" for mode in MODES)]
    for each in roster.by_name(roster.members):
        member = roster.members[each]
        yield [
            roster.names[each],
            member.username,
            member.role,
            *(ratings.get((each, mode)) for mode in MODES),
        ]
