"""Works out a club's seasons from its rules. Nothing here reads the database."""

from calendar import monthrange
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from django.db import models

DAY = timedelta(days=1)
EVERY_DAY = [1, 2, 3, 4, 5, 6, 7]
MOST_DAYS = 366


class Length(models.TextChoices):
    WEEK = "week"
    MONTH = "month"
    DATES = "dates"


FEWEST_DAYS = {Length.WEEK.value: 3, Length.MONTH.value: 7}
"""A week or a month that would begin with fewer days than this left runs on to the end of the next."""


@dataclass(frozen=True)
class Season:
    """A season's dates and rules. Each day belongs to exactly one of a club's seasons."""

    since: date
    """The day after the season before. It never changes, and so identifies this one."""
    first_day: date
    """The first day that counts. Any days from `since` until then are a break."""
    last_day: date
    length: str
    modes: list[str]
    """Empty if all of them count."""
    weekdays: list[int]
    """Monday is 1."""
    best: int | None
    """How many of each member's best days count, or None for all."""

    @cached_property
    def days(self) -> list[date]:
        """The days that count."""
        span = range((self.last_day - self.first_day).days + 1)
        return [day for day in (self.first_day + each * DAY for each in span) if self.counts_day(day)]

    @property
    def name(self) -> str:
        """What stands for the season in an address: `2026-12` for a month, and otherwise a date."""
        return f"{self.last_day:%Y-%m}" if self.length == Length.MONTH else str(self.first_day)

    def counts_day(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and day.isoweekday() in self.weekdays

    def counts(self, day: date, mode: str) -> bool:
        return self.counts_day(day) and (mode in self.modes or not self.modes)

    def repeated_on(self, day: date) -> "Season":
        """Returns the season that a later day would be in, if the rules did not change."""
        if self.length == Length.DATES:
            span = self.last_day - self.first_day + DAY
            first = self.first_day + (day - self.first_day) // span * span
            last = first + span - DAY
        else:
            first, last = _week_or_month(self.length, day)
        return replace(self, since=first, first_day=first, last_day=last)


def _week_or_month(length: str, day: date) -> tuple[date, date]:
    if length == Length.WEEK:
        monday = day - day.weekday() * DAY
        return monday, monday + 6 * DAY
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def end_of(length: str, day: date) -> date:
    """Returns the last day of a weekly or monthly season whose length was chosen for that day."""
    return _week_or_month(length, day + (FEWEST_DAYS[length] - 1) * DAY)[1]


def plain_month(day: date) -> Season:
    """Returns the calendar month in which everything counts. A club with no rules has these."""
    first, last = _week_or_month(Length.MONTH, day)
    return Season(first, first, last, Length.MONTH.value, [], EVERY_DAY, None)


class Calendar:
    """All of a club's seasons. Those that an admin set are given, and each repeats until the next."""

    def __init__(self, chosen: Iterable[Season]) -> None:
        self._latest_first = sorted(chosen, key=lambda season: season.since, reverse=True)

    def on(self, day: date) -> Season:
        chosen = next((season for season in self._latest_first if season.since <= day), None)
        if chosen is None:
            return plain_month(day)
        return chosen if day <= chosen.last_day else chosen.repeated_on(day)

    def after(self, season: Season) -> Season:
        return self.on(season.last_day + DAY)

    def before(self, season: Season) -> Season:
        return self.on(season.since - DAY)
