"""Works every club's boards and seasons out again from the games, to check them or to mend them."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction

from clubs.actions.recounts import ask_for_recount
from clubs.models import RECOUNT, Club
from clubs.queries import calendar_of
from clubs.seasons import Season
from daily.models import Challenge
from infra.database import consistent_read
from infra.locks import lock
from leaderboards.clubs.actions import ask_to_add_up
from leaderboards.clubs.results import due_results, season_totals, stored_results
from leaderboards.clubs.scoring import leaders_of


def check_club_boards() -> Iterator[str]:
    """Yields a sentence for each fault in a club's tables. Call it inside `consistent_read`."""
    for club in Club.objects.order_by("pk"):
        yield from _faults(club, _wrong_players(club), _wrong_seasons(club))


def rebuild_club_boards() -> list[str]:
    """Mends what `check_club_boards` would report, and says what that was."""
    mended: list[str] = []
    for club in Club.objects.order_by("pk"):
        with consistent_read():
            players, seasons = _wrong_players(club), _wrong_seasons(club)
        with transaction.atomic():
            lock(Club.objects.filter(pk=club.pk))
            for season in seasons:
                ask_to_add_up(club.pk, calendar_of(club.pk).on(season.since))
            if players:
                ask_for_recount(club.pk, players, date.min)
        mended += _faults(club, players, seasons)
    RECOUNT.finish()
    return mended


def _faults(club: Club, players: list[int], seasons: list[Season]) -> Iterator[str]:
    if players:
        wrong = f"{len(players)} of its players, such as player {players[0]}"
        yield f"Club {club.pk}: its boards are wrong for {wrong}."
    yield from (f"Club {club.pk}: its season {each.name} is not the sum of its days." for each in seasons)


def _wrong_players(club: Club) -> list[int]:
    """Returns the players whose stored results are wrong, except those who wait for a recount."""
    players = {
        *club.memberships.values_list("player", flat=True),
        *club.results.values_list("player_id", flat=True).distinct(),
    }
    players -= {task.details.get("player") for task in RECOUNT.tasks(club.pk)}
    challenges = Challenge.objects.values_list("pk", flat=True)
    return [
        each
        for each in sorted(players)
        if due_results(club.pk, challenges, [each]) != stored_results(club.pk, challenges, [each])
    ]


def _wrong_seasons(club: Club) -> list[Season]:
    """Returns the seasons whose tables are wrong, except those that are being added up again."""
    calendar = calendar_of(club.pk)
    waiting = {task.details.get("season") for task in RECOUNT.tasks(club.pk)}
    stored = {row.since: (row.totals, row.leaders, row.daily_points) for row in club.seasons.all()}
    played = club.results.values_list("challenge__date", flat=True).distinct()
    wrong = []
    for since in sorted({*stored, *(calendar.on(day).since for day in played)}):
        if str(since) in waiting:
            continue
        totals = season_totals(club.pk, season := calendar.on(since))
        lines = totals.lines()
        if stored.get(since, ([], [], {})) != (lines, leaders_of(lines), totals.daily_points()):
            wrong.append(season)
    return wrong
