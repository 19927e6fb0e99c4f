"""The site's clock. Everything that a result depends on asks here for the time.

It follows the system clock, with one exception. When the system clock is set back under a running site,
this one keeps going, and so is ahead for a while. `spiderette_site.timekeeping` decides for how long.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

from django.utils.timezone import get_default_timezone
from django.utils.translation import ngettext

_MILLISECOND = timedelta(milliseconds=1)

_stopped_at: datetime | None = None
_origin: float | None = None
"""The site's time, in seconds since 1970, when the machine's steady clock read zero."""


def now() -> datetime:
    if _stopped_at or _origin is None:
        return _stopped_at or datetime.now(UTC)
    return datetime.fromtimestamp(max(time.time(), _origin + time.monotonic()), UTC)


def run_steadily_from(origin: float) -> None:
    """Keeps the site's time from ever falling below `origin` plus `time.monotonic()`."""
    global _origin
    _origin = origin


def day_of(moment: datetime) -> date:
    """Returns the date of a moment in the site's time zone."""
    return moment.astimezone(get_default_timezone()).date()


def today() -> date:
    return day_of(now())


@contextmanager
def stopped_at(moment: datetime) -> Iterator[None]:
    """Freezes the clock at `moment` for the whole process. Never use it in a process that serves players."""
    global _stopped_at
    before, _stopped_at = _stopped_at, moment
    try:
        yield
    finally:
        _stopped_at = before


def ms_between(earlier: datetime, later: datetime) -> int:
    """Returns the milliseconds between two moments, but at least 0, since servers' clocks may differ."""
    return max(0, (later - earlier) // _MILLISECOND)


def format_time(ms: int) -> str:
    """Formats a duration as 1:23, or as 1:02:03 from an hour on."""
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def span_in_words(seconds: int) -> str:
    """Returns a duration such as "2 hours", in the largest unit that gives a whole number."""
    if seconds > 3600 and not seconds % 3600:
        return ngettext("%(count)s hour", "%(count)s hours", seconds // 3600) % {"count": seconds // 3600}
    if not seconds % 60:
        return ngettext("%(count)s minute", "%(count)s minutes", seconds // 60) % {"count": seconds // 60}
    return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
