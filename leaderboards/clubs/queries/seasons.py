"""A season's table, and the champions of those that are over."""

from django.utils.translation import gettext as _

from clubs.models import Club, Membership
from clubs.queries import Roster, calendar_of, roster_of
from clubs.schemas import SeenSeason
from clubs.seasons import Calendar, Season
from daily import days
from games.results import ranks_of
from infra import clock
from infra.pages import PAGE_SIZE, page_slice
from infra.problems import Problem
from leaderboards.clubs.results import modes_in
from leaderboards.clubs.schemas import Champions, SeasonDay, SeasonStanding
from leaderboards.clubs.scoring import best_places, parse_points
from leaderboards.models import SeasonTotals
from leaderboards.queries.standings import Page


class SeasonTable:
    def __init__(self, club_id: str, season: Season, roster: Roster, *, with_days: bool = False) -> None:
        rows = SeasonTotals.objects.filter(club=club_id, since=season.since)
        row = rows.only("totals", *(["daily_points"] if with_days else [])).first() or SeasonTotals()
        self._season, self._roster = season, roster
        self._daily_points = row.daily_points if with_days else {}
        self.lines = {line[0]: line for line in row.totals if line[0] in roster}
        """By player id, best first."""
        self._ranks = dict(zip(self.lines, ranks_of([-line[1] for line in self.lines.values()]), strict=True))

    def standing(self, player_id: int) -> SeasonStanding:
        standing = _standing(self._roster, self._ranks[player_id], self.lines[player_id])
        if points := parse_points(self._daily_points.get(str(player_id), "")):
            best = best_places(points, self._season.best)
            standing.days = [
                SeasonDay(day, points[place], place in best)
                for place, day in enumerate(self._season.days)
                if points[place]
            ]
        return standing

    def own(self, player_id: int | None) -> SeasonStanding | None:
        return self.standing(player_id) if player_id is not None and player_id in self.lines else None

    def standings(self, rows: slice) -> list[SeasonStanding]:
        return [self.standing(each) for each in list(self.lines)[rows]]


def _standing(roster: Roster, rank: int, line: list[int]) -> SeasonStanding:
    player_id, points, played, won = line
    return SeasonStanding(*roster.naming(player_id), rank, points, played, won)


def season_page(
    club_id: str,
    season: Season,
    viewer_id: int | None,
    *,
    number: int = 1,
    length: int = PAGE_SIZE,
    roster: Roster | None = None,
) -> Page[SeasonStanding]:
    table = SeasonTable(club_id, season, roster or roster_of(club_id, season), with_days=length <= PAGE_SIZE)
    standings = table.standings(page_slice(number, length))
    return Page(standings, table.own(viewer_id), len(table.lines), number, length)


def seen_season(season: Season) -> SeenSeason:
    dates = season.first_day, season.last_day, days.closes_at(season.last_day)
    return SeenSeason(season.name, season.length, *dates, modes_in(season), season.weekdays, season.best)


def season_named(club: Club, calendar: Calendar, text: str) -> Season:
    """Finds the `current` season, the one that a day is in, or the latest that has begun in a month."""
    present = calendar.on(clock.today())
    if text == "current":
        return present
    if len(text) == len("2026-12"):
        first = days.parse_month(text)
        last = days.month_end(first)
    else:
        first = last = days.parse_day(text)
    season = calendar.on(min(last, present.last_day))
    if first > present.last_day or season.last_day < min(club.founded_on, present.last_day):
        raise Problem("not_found", _("This club has no season in %(month)s.") % {"month": text}, status=404)
    return season


def is_over(season: Season) -> bool:
    """Returns whether the time for the last attempts of a season's last day has run out."""
    return days.closes_at(season.last_day) + days.GRACE <= clock.now()


def champions_of(club_id: str, *, most: int | None = None, roster: Roster | None = None) -> list[Champions]:
    """Returns past champions, the latest first. No name shown looks like another on the `roster`."""
    calendar = calendar_of(club_id)
    rows = SeasonTotals.objects.filter(club=club_id).order_by("-since").values_list("since", "leaders")
    led = ((calendar.on(since), leaders) for since, leaders in rows if leaders)
    past = [(season, leaders) for season, leaders in led if is_over(season)][:most]
    winners = {line[0] for _, leaders in past for line in leaders}
    if not winners:
        return []
    named = (roster or roster_of(club_id)).including(Membership.objects.filter(club=club_id), winners)
    return [
        Champions(
            f"{season.last_day:%Y-%m}",
            modes_in(season),
            [_standing(named, 1, line) for line in leaders if line[0] in named],
            seen_season(season),
        )
        for season, leaders in past
    ]
