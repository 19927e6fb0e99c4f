"""Sets the rules of a club's seasons. The caller holds the club's lock."""

from dataclasses import asdict, replace
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.queries import calendar_of
from clubs.seasons import DAY, MOST_DAYS, Length, Season, end_of, plain_month
from infra import clock
from infra.problems import bad_field


def set_first_season(club: Club, **rules: Any) -> None:
    """Stores a new club's first season. `rules` are fields of `Season`, here and below."""
    today = clock.today()
    month = plain_month(min(today, rules.get("first_day") or today))
    _store(club, _changed(replace(month, first_day=today, last_day=end_of(Length.MONTH, today)), rules))


def change_season(club: Club, rules: dict[str, Any], *, present: bool) -> Season:
    """Changes the next season or the present one, and so all that follow it. Returns the changed season."""
    calendar = calendar_of(club.pk)
    season = calendar.on(clock.today())
    changed = _changed(season if present else calendar.after(season), rules)
    club.season_rules.filter(since__gte=changed.since).delete()
    _store(club, changed)
    return changed


def change_modes(club: Club, modes: list[str]) -> Season:
    """Changes the modes of the present season and later ones, and keeps any other planned change."""
    season = replace(calendar_of(club.pk).on(clock.today()), modes=modes)
    club.season_rules.filter(since=season.since).delete()
    club.season_rules.filter(since__gt=season.since).update(modes=modes)
    _store(club, season)
    return season


def _store(club: Club, season: Season) -> None:
    club.season_rules.create(**asdict(season))


def _changed(season: Season, rules: dict[str, Any]) -> Season:
    first, last = _dates(season, rules)
    changed = replace(season, **{**rules, "first_day": first, "last_day": last})
    if not changed.days:
        raise bad_field("weekdays", _("None of the chosen days of the week falls in this season."))
    return changed


def _dates(season: Season, rules: dict[str, Any]) -> tuple[date, date]:
    length, first, last = rules.get("length", season.length), rules.get("first_day"), rules.get("last_day")
    if length == Length.DATES:
        if season.length == Length.DATES:
            first, last = first or season.first_day, last or season.last_day
        if not (first and last):
            raise bad_field("last_day" if first else "first_day", _("Give the season's first and last days."))
        _check_dates(season, first, last)
        return first, last
    if first or last:
        raise bad_field("length", _("Only a season with set dates takes a first and a last day."))
    if length == season.length:
        return season.first_day, season.last_day
    begins = max(season.since, clock.today())
    return min(season.first_day, begins), end_of(length, begins)


def _check_dates(season: Season, first: date, last: date) -> None:
    today = clock.today()
    if last < max(first, today):
        raise bad_field("last_day", _("The last day cannot be before the first day, or in the past."))
    if (last - first).days >= MOST_DAYS:
        raise bad_field("last_day", _("A season can last a year at most."))
    if first > max(today, season.since) + MOST_DAYS * DAY:
        raise bad_field("first_day", _("A season must start within a year."))
    if first < season.since:
        message = (
            _("The present season runs until %(date)s. Start after that, or change the present season.")
            if season.since > today
            else _("The season before ran until %(date)s. Start after that.")
        )
        raise bad_field("first_day", message % {"date": date_format(season.since - DAY)})
