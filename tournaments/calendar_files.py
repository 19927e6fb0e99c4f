"""Writes a tournament, or the whole series that it belongs to, as an iCalendar file (RFC 5545)."""

from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.utils.translation import gettext as _
from icalendar import STATUS, TRANSP, Calendar, Event

from infra import clock
from infra.problems import Problem
from tournaments.models import SITE_SERIES, Notice, Tournament, TournamentQuerySet

_CLOCK_CHANGES_AHEAD = timedelta(days=10 * 365)
"""A file lists its time zone's changes of clocks for this long."""


def calendar_file_of(tournament: Tournament, url: str) -> bytes:
    """Returns a file with one event. Every repeat of a series gives the same event, on its latest terms."""
    if tournament.planned_at:
        # It was started early, so the series' event leaves it out.
        series, uid = Tournament.objects.filter(pk=tournament.pk), f"{tournament.pk}@spiderette"
    else:
        series = Tournament.objects.filter(series=tournament.series)
        uid = _uid_of_series(tournament)
    latest = series.latest("created_at", "starts_at")
    if latest.starts_at is None:
        message = _("This tournament has no starting time: it waits for its organiser.")
        raise Problem("not_scheduled", message, status=409)
    event = Event.new(
        uid=uid,
        stamp=clock.now(),
        sequence=_revisions(series, latest),
        summary=latest.name,
        description=url,
        url=url,
        # An open tournament lasts for days, so it must not show its players as busy.
        transparency=TRANSP.TRANSPARENT if latest.is_open_format else TRANSP.OPAQUE,
    )
    if latest.repeat:
        _set_repeating_times(event, latest, series)
    else:
        # In UTC, since a local time is ambiguous in the hour when the clocks go back.
        event.start = latest.starts_at.astimezone(UTC)
        event.end = (latest.closes_at or latest.starts_at + _longest_play(latest)).astimezone(UTC)
        event.status = STATUS.CANCELLED if latest.cancelled else STATUS.CONFIRMED
    calendar = Calendar()
    calendar.add("prodid", "-//Spiderette//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    first_day = (latest.repeats_from or latest.starts_at).date() - timedelta(days=1)
    calendar.add_missing_timezones(first_date=first_day, last_date=clock.today() + _CLOCK_CHANGES_AHEAD)
    return bytes(calendar.to_ical())


def _uid_of_series(tournament: Tournament) -> str:
    if tournament.series not in SITE_SERIES:
        return f"{tournament.series}@spiderette"
    # Every site has a series of this name, so the random id of its first tournament tells them apart.
    first = Tournament.objects.filter(series=tournament.series).earliest("created_at", "starts_at")
    return f"{tournament.series}-{first.pk}@spiderette"


def _revisions(series: TournamentQuerySet, latest: Tournament) -> int:
    """Returns the event's `SEQUENCE`, which must rise with each change and never fall.

    Each act of an organiser leaves a notice. A series can also stop, or be cancelled, with nobody acting.
    """
    notices = Notice.objects.filter(tournament__in=series).count()
    return notices + (not latest.is_upcoming) + latest.cancelled


def _set_repeating_times(event: Event, latest: Tournament, series: TournamentQuerySet) -> None:
    """Gives the event its rule, in local time, so that it keeps its hour when the clocks change."""
    assert latest.repeats_from
    assert latest.starts_at
    zone = latest.zone
    event.start = latest.repeats_from.astimezone(zone)
    if latest.closes_at:
        # Days in a duration are days on the local clock, so a week's league still closes at midnight.
        event.duration = latest.closes_at.astimezone(zone) - latest.starts_at.astimezone(zone)
    else:
        event.end = (latest.repeats_from.astimezone(UTC) + _longest_play(latest)).astimezone(zone)
    never_held = latest.cancelled and latest.starts_at == latest.repeats_from
    event.status = STATUS.CANCELLED if never_held else STATUS.CONFIRMED
    rule: dict[str, str | datetime] = {"freq": latest.repeat}
    if not latest.is_upcoming and not never_held:
        rule["until"] = latest.starts_at.astimezone(UTC) - timedelta(seconds=latest.cancelled)
    event.add("rrule", rule)
    dropped = series.filter(Q(planned_at__isnull=False) | Q(notices__kind=Notice.Kind.CANCELLED))
    moments = {each.planned_at or each.starts_at for each in dropped.exclude(pk=latest.pk)}
    for moment in sorted(each for each in moments if each and each >= latest.repeats_from):
        event.add("exdate", moment.astimezone(zone))


def _longest_play(tournament: Tournament) -> timedelta:
    rounds = len(tournament.modes)
    return timedelta(seconds=rounds * tournament.round_seconds + (rounds - 1) * tournament.break_seconds)
