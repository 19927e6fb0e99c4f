"""Counts streaks: consecutive days on which a player won a daily challenge in any mode."""

from collections.abc import Iterable
from datetime import date

import msgspec
from django.db.models import Q

from accounts.models import Player
from daily import days
from daily.models import Attempt, AttemptQuerySet, Challenge
from games.engine import Status
from infra import clock

WON = Q(game__status=Status.WON.value, game__voided=False)
_FIRST_SPAN = 32


class Streak(msgspec.Struct, frozen=True):
    """Your streak, in days. `current` is kept while you can still win on the day after your last win."""

    current: int = 0
    longest: int = 0
    won_today: bool = False


def streak_lengths(won: Iterable[date]) -> dict[date, int]:
    """Returns, for each day with a win, the length of the streak up to that day."""
    lengths: dict[date, int] = {}
    for day in sorted(set(won)):
        lengths[day] = lengths.get(day - days.DAY, 0) + 1
    return lengths


def attempts_since(player: Player, since: date | None) -> AttemptQuerySet:
    attempts = Attempt.objects.filter(player=player)
    # With a join in place of the subquery, SQLite would read all of the player's attempts.
    return attempts.filter(challenge__in=Challenge.objects.filter(date__gte=since)) if since else attempts


def current_streak(player: Player) -> int:
    """Returns the length of the player's streak, and reads little further back than its start."""
    span = _FIRST_SPAN
    # A streak that is still open may have had its last win two days ago.
    while (length := streak_of(player, since=clock.today() - span * days.DAY).current) > span - 2:
        span *= 4
    return length


def streak_of(player: Player | None, on: date | None = None, *, since: date | None = None) -> Streak:
    """Returns the player's streak now, or at the end of a past day. Days before `since` are left out."""
    if player is None:
        return Streak()
    won_or_open = WON | Q(game__ended_at=None, game__deadline__gt=clock.now())
    dates = set(
        attempts_since(player, since)
        .filter(won_or_open)
        .values_list("challenge__date", "game__status")
        .distinct()
    )
    lengths = streak_lengths(day for day, status in dates if status == Status.WON)
    today = clock.today()
    if on and on < today:
        longest = max((length for day, length in lengths.items() if day <= on), default=0)
        return Streak(lengths.get(on, 0), longest, today in lengths)
    yesterday = today - days.DAY
    current = lengths.get(today) or lengths.get(yesterday, 0)
    if not current and (yesterday, Status.PLAYING) in dates:
        current = lengths.get(yesterday - days.DAY, 0)
    return Streak(current, max(lengths.values(), default=0), today in lengths)
