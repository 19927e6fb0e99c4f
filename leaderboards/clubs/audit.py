"""Works every club's boards and seasons out again from the games, to check them or to mend them."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction

from clubs.actions.recounts import ask_for_recount
from clubs.models import RECOUNT, Club, season_of
from daily.models import Challenge
from infra.database import consistent_read
from infra.locks import lock
from leaderboards.clubs.actions import add_up, season_row
from leaderboards.clubs.results import due_results, modes_of, season_totals, stored_results
from leaderboards.clubs.scoring import leaders_of


def check_club_boards() -> Iterator[str]:
    """Yields a sentence for each fault in a club's tables. Call it inside `consistent_read`."""
    for club in Club.objects.order_by("pk"):
        yield from _faults(club, _wrong_players(club), _wrong_months(club))


def rebuild_club_boards() -> list[str]:
    """Mends what `check_club_boards` would report, and says what that was."""
    mended: list[str] = []
    for club in Club.objects.order_by("pk"):
        with consistent_read():
            players, months = _wrong_players(club), _wrong_months(club)
        with transaction.atomic():
            lock(Club.objects.filter(pk=club.pk))
            for month in months:
                add_up(season_row(club.pk, month))
            if players:
                ask_for_recount(club.pk, players, date.min)
        mended += _faults(club, players, months)
    RECOUNT.finish()
    return mended


def _faults(club: Club, players: list[int], months: list[date]) -> Iterator[str]:
    if players:
        wrong = f"{len(players)} of its players, such as player {players[0]}"
        yield f"Club {club.pk}: its boards are wrong for {wrong}."
    yield from (f"Club {club.pk}: its season {month:%Y-%m} is not the sum of its days." for month in months)


def _wrong_players(club: Club) -> list[int]:
    """Returns the players whose stored results are wrong, except those who wait for a recount."""
    players = {
        *club.memberships.values_list("player", flat=True),
        *club.results.values_list("player_id", flat=True).distinct(),
    }
    players -= {task.details["player"] for task in RECOUNT.tasks(club.pk)}
    challenges = Challenge.objects.values_list("pk", flat=True)
    return [
        each
        for each in sorted(players)
        if due_results(club.pk, challenges, [each]) != stored_results(club.pk, challenges, [each])
    ]


def _wrong_months(club: Club) -> list[date]:
    stored = {season.month: (season.totals, season.leaders) for season in club.seasons.all()}
    played = map(season_of, club.results.values_list("challenge__date", flat=True).distinct())
    wrong = []
    for month in sorted({*stored, *played}):
        lines = season_totals(club.pk, month, modes_of(club.pk, month)).lines()
        if stored.get(month, ([], [])) != (lines, leaders_of(lines)):
            wrong.append(month)
    return wrong
