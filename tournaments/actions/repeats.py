"""Tournaments that repeat, and the two that every site starts with."""

from collections.abc import Iterator
from copy import copy
from datetime import UTC, datetime, time, timedelta
from functools import partial

from dateutil import rrule
from django.conf import settings
from django.utils import timezone

from infra import clock
from infra.ids import new_id
from tournaments.actions.viewers import notify_viewers
from tournaments.models import SITE_SERIES, Tournament, new_tournament_code

PERIODS = {
    Tournament.Repeat.DAILY.value: timedelta(days=1),
    Tournament.Repeat.WEEKLY.value: timedelta(weeks=1),
}
ABANDONED_AFTER = timedelta(days=30)
"""A series that nobody enters stops once its organiser has been away for this long."""

_SITE_DAILY, _SITE_WEEKLY = SITE_SERIES
_EVENING = time(19)


def schedule_next(tournament: Tournament) -> None:
    """Creates a series' next repeat. Call it once this one has begun, or has had too few players."""
    if series_continues(tournament):
        following = copy(tournament)
        following.pk, following.code, following.created_at = new_id(), new_tournament_code(), clock.now()
        following.began_at = following.next_round_at = following.ended_at = None
        following.cancelled, following.cancel_reason = False, ""
        _set_next_times(following)
        following.save(force_insert=True)


def move_to_next_time(tournament: Tournament) -> None:
    """Moves a repeat that nobody joined to its next date, keeping its link."""
    _set_next_times(tournament)
    tournament.save(update_fields=["starts_at", "closes_at"])
    notify_viewers(tournament.pk)


def series_continues(tournament: Tournament) -> bool:
    organiser = tournament.organiser
    if organiser is None or not tournament.repeat:
        return bool(tournament.repeat)
    if not organiser.is_active or organiser.seen_at is None:
        return False
    if clock.now() - organiser.seen_at < ABANDONED_AFTER:
        return True
    lately = Tournament.objects.filter(series=tournament.series, created_at__gt=clock.now() - ABANDONED_AFTER)
    return tournament.entrants.exists() or lately.filter(entrants__isnull=False).exists()


def local_span(tournament: Tournament) -> timedelta:
    """Returns the time from opening to closing on the local clock, ignoring any change of clocks."""
    assert tournament.starts_at
    assert tournament.closes_at
    return tournament.closes_at.astimezone(tournament.zone) - tournament.starts_at.astimezone(tournament.zone)


def _set_next_times(tournament: Tournament) -> None:
    assert tournament.repeats_from
    assert tournament.starts_at
    span = local_span(tournament) if tournament.closes_at else None
    first = tournament.repeats_from.astimezone(tournament.zone)
    times = rrule.rrule(rrule.DAILY, first, interval=PERIODS[tournament.repeat].days)
    # After an outage, an open tournament still opens if its closing time has not passed.
    starts_at = times.after(max(tournament.starts_at, clock.now() - (span or timedelta())))
    assert starts_at
    tournament.starts_at = starts_at.astimezone(UTC)
    tournament.closes_at = (starts_at + span).astimezone(UTC) if span else None


def create_site_tournaments() -> None:
    """Creates the site's two standard series, once. One that staff have cancelled stays cancelled."""
    made = Tournament.objects.filter(series__in=SITE_SERIES).values_list("series", flat=True).distinct()
    wanted = [each for each in _site_tournaments() if each.series not in made]
    Tournament.objects.bulk_create(wanted, ignore_conflicts=True)


def _site_tournaments() -> Iterator[Tournament]:
    now = timezone.localtime(clock.now(), timezone.get_default_timezone())
    evening = datetime.combine(now.date() + timedelta(days=now.time() >= _EVENING), _EVENING, now.tzinfo)
    monday = datetime.combine(now.date() - timedelta(days=now.weekday()), time(), now.tzinfo)
    public = partial(Tournament, time_zone=settings.TIME_ZONE, public=True)
    yield public(
        series=_SITE_DAILY,
        name="Evening tournament",
        format=Tournament.Format.LIVE,
        modes=["spiderette-1", "spiderette-1", "spiderette-2"],
        round_seconds=360,
        starts_at=evening,
        repeat=Tournament.Repeat.DAILY,
        repeats_from=evening,
    )
    yield public(
        series=_SITE_WEEKLY,
        name="Weekly open",
        format=Tournament.Format.OPEN,
        modes=["spiderette-1", "spiderette-1", "spiderette-2", "spiderette-2", "spider-1"],
        round_seconds=1200,
        starts_at=monday,
        closes_at=monday + timedelta(weeks=1),
        repeat=Tournament.Repeat.WEEKLY,
        repeats_from=monday,
    )
