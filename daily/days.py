"""The calendar of daily challenges. Days begin at midnight in the site's time zone."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.utils.timezone import get_default_timezone
from django.utils.translation import gettext as _

from games.difficulty import Difficulty
from games.engine.refusals import quoted
from infra import clock
from infra.problems import Problem

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""How long after its day an attempt may still be finished."""

_WEEK = 2 * [Difficulty.EASY] + 3 * [Difficulty.MEDIUM] + 2 * [Difficulty.HARD]
_DATE = re.compile(r"2[0-9]{3}-[0-9]{2}-[0-9]{2}")


def opens_at(day: date) -> datetime:
    # Converted to UTC, because adding hours to a local time ignores a change of clocks.
    return datetime.combine(day, time.min, get_default_timezone()).astimezone(UTC)


def closes_at(day: date) -> datetime:
    return opens_at(day + DAY)


def difficulty_on(day: date) -> Difficulty:
    return _WEEK[day.weekday()]


def parse_day(text: str) -> date:
    if text == "today":
        return clock.today()
    if _DATE.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    message = _('%(text)s is not a day. Write "today" or a date like 2026-12-25.')
    raise Problem("not_found", message % {"text": quoted(text)}, status=404)


def parse_month(text: str) -> date:
    """Returns the first day of a month written like `2026-12`."""
    try:
        return parse_day(f"{text}-01")
    except Problem:
        raise Problem("not_found", _("There is no such month. Write one like 2026-12."), status=404) from None


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])
