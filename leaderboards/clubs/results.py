"""Reads a club's results: as they are stored, and as its members' attempts say that they should be."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import TypeAlias

from django.db.models import QuerySet

from clubs.models import Membership
from clubs.queries import calendar_of
from clubs.seasons import Season
from daily.models import Attempt, Challenge
from games.engine import MODES
from games.results import Figures, key_by_score
from leaderboards.clubs.scoring import DayBoard, Totals
from leaderboards.models import ClubResult

Keys: TypeAlias = dict[tuple[int, int], int]
"""By challenge and player."""


def modes_in(season: Season) -> list[str]:
    return [mode for mode in MODES if mode in season.modes or not season.modes]


def challenges_in(season: Season) -> QuerySet[Challenge]:
    return Challenge.objects.filter(date__in=season.days, mode__in=modes_in(season))


def boards_of(club_id: str, challenge_ids: Collection[int]) -> dict[int, DayBoard]:
    results = ClubResult.objects.filter(club=club_id)
    return {
        each: DayBoard(dict(results.filter(challenge=each).values_list("player_id", "key")))
        for each in challenge_ids
    }


def season_totals(club_id: str, season: Season) -> Totals:
    """Adds up a season from its stored results."""
    totals = Totals(season)
    for challenge_id, day in challenges_in(season).values_list("pk", "date"):
        totals.add(day, boards_of(club_id, [challenge_id])[challenge_id])
    return totals


def stored_results(club_id: str, challenges: Iterable[int], players: Collection[int]) -> Keys:
    results = ClubResult.objects.filter(club=club_id, player_id__in=players, challenge__in=challenges)
    rows = results.values_list("challenge", "player_id", "key")
    return {(challenge_id, player_id): key for challenge_id, player_id, key in rows}


def due_results(club_id: str, challenges: Iterable[int], players: Collection[int]) -> Keys:
    """Returns the results that the attempts give. Guests count in a club, but banned players do not."""
    calendar = calendar_of(club_id)
    stays: defaultdict[int, list[tuple[date, date]]] = defaultdict(list)
    for stay in Membership.objects.filter(club=club_id, player__in=players, player__is_active=True):
        stays[stay.player_id].append((stay.joined_on, stay.counts_until(calendar)))
    attempts = Attempt.objects.counted().filter(player__in=stays, challenge__in=challenges)
    rows = attempts.values_list(
        "challenge", "challenge__date", "player", *(f"game__{name}" for name in Figures._fields)
    )
    return {
        (challenge_id, player_id): key_by_score(Figures._make(figures))
        for challenge_id, day, player_id, *figures in rows
        if any(since <= day < until for since, until in stays[player_id])
    }
