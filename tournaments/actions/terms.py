"""Fills in and checks what an organiser has chosen, where one choice depends on another."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.engine import MODES
from infra import clock
from infra.problems import bad_field
from tournaments.actions.repeats import PERIODS, local_span
from tournaments.models import Tournament

USUAL_OPENING, LONGEST_OPENING = timedelta(days=7), timedelta(days=31)
FURTHEST_START = timedelta(days=366)
_SLOW_CLOCK = timedelta(minutes=2)
"""A starting time may be this far in the past, in case the organiser's clock is slow."""


def usual_round_seconds(modes: list[str]) -> int:
    return 20 * 60 if any(MODES[mode].game == "spider" for mode in modes) else 10 * 60


def check_listing(tournament: Tournament) -> None:
    if tournament.club_id and tournament.public:
        raise bad_field("public", _("A club's tournament is for its members, so it cannot be public."))


def check_times(tournament: Tournament) -> None:
    """Refuses times that make no sense, and gives an open tournament its default closing time."""
    now, starts_at = clock.now(), tournament.starts_at
    if starts_at and starts_at < now - (LONGEST_OPENING if tournament.is_open_format else _SLOW_CLOCK):
        raise bad_field("starts_at", _("That time has passed."))
    if starts_at and starts_at > now + FURTHEST_START:
        raise bad_field("starts_at", _("A tournament can be scheduled up to a year ahead."))
    if tournament.repeat and starts_at is None:
        raise bad_field("repeat", _("A tournament that repeats needs a starting time."))
    if tournament.is_open_format:
        _check_closing(tournament, now)
    elif tournament.closes_at:
        raise bad_field("closes_at", _("Only an open tournament has a closing time."))


def _check_closing(tournament: Tournament, now: datetime) -> None:
    period = PERIODS.get(tournament.repeat)
    if tournament.closes_at is None and tournament.starts_at:
        tournament.closes_at = tournament.starts_at.astimezone(tournament.zone) + (period or USUAL_OPENING)
    if tournament.closes_at is None:
        return
    opens_at = tournament.starts_at or now
    if tournament.closes_at <= max(opens_at, now):
        raise bad_field("closes_at", _("The closing time must lie ahead, and after the opening time."))
    # The hour allows for a month in which the clocks go back.
    if tournament.closes_at - opens_at > LONGEST_OPENING + timedelta(hours=1):
        message = _("A tournament can be open for up to %(days)s days.") % {"days": LONGEST_OPENING.days}
        raise bad_field("closes_at", message)
    if period and local_span(tournament) > period:
        message = _("A tournament that repeats must close by the time the next one opens.")
        raise bad_field("closes_at", message)
