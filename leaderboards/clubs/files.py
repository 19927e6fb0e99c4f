"""A club's tables as rows for a spreadsheet: a heading, and then a row for each player."""

import sys
from collections.abc import Iterator
from datetime import date

from clubs.models import Club
from clubs.queries import roster_of
from clubs.seasons import Season
from games.engine import MODES
from games.history.spreadsheet_terms import headings, value_terms
from infra.spreadsheets import Term
from leaderboards.clubs.queries.days import day_page
from leaderboards.clubs.queries.seasons import season_page
from races.models import Rating


def day_rows(club: Club, day: date, mode: str) -> Iterator[list[object]]:
    of_the_game = headings("status", "progress", "moves", "score", "seconds", "clean")
    yield [*headings("rank", "name", "player", "points"), *of_the_game]
    terms = value_terms()
    for row in day_page(club.pk, day, mode, None, length=sys.maxsize).standings:
        figures = [row.progress, row.moves, row.score, row.elapsed_ms / 1000, int(row.clean)]
        yield [row.rank, row.display_name, row.player, row.points, terms[row.status], *figures]


def season_rows(club: Club, season: Season) -> Iterator[list[object]]:
    yield [*headings("rank", "name", "player", "points", "played", "won")]
    for row in season_page(club.pk, season, None, length=sys.maxsize).standings:
        yield [row.rank, row.display_name, row.player, row.points, row.played, row.won]


def member_rows(club: Club) -> Iterator[list[object]]:
    roster, stays = roster_of(club.pk), club.memberships.current()
    rated = Rating.objects.filter(races__gt=0, player__in=stays.values("player"))
    ratings = {
        (player_id, mode): round(mu) for player_id, mode, mu in rated.values_list("player", "mode", "mu")
    }
    terms, (rating,) = value_terms(), headings("rating")
    by_mode = (Term(f"rating_{mode}", f"{rating.label}: {terms[mode].label}") for mode in MODES)
    yield [*headings("name", "player", "role"), *by_mode]
    for each in roster.by_name(roster.members):
        member = roster.members[each]
        yield [
            roster.names[each],
            member.username,
            terms[member.role],
            *(ratings.get((each, mode)) for mode in MODES),
        ]
