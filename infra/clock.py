"""The one clock. Everything that a result depends on asks here, so tests can move it."""

from datetime import UTC, datetime, timedelta

_MILLISECOND = timedelta(milliseconds=1)


def now() -> datetime:
    return datetime.now(UTC)


def ms_between(earlier: datetime, later: datetime) -> int:
    """Never negative, since the clocks of two servers may disagree a little."""
    return max(0, (later - earlier) // _MILLISECOND)
