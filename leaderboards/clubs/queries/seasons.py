"""A season's table, and the champions of those that are over."""

from datetime import date

from django.utils.translation import gettext as _

from clubs.models import Club, Membership, next_season, season_of
from clubs.queries import Roster, roster_of
from daily import days
from games.results import ranks_of
from infra import clock
from infra.api.paging import PAGE_SIZE, page_slice
from infra.problems import Problem
from leaderboards.clubs.schemas import Champions, SeasonStanding
from leaderboards.models import Season
from leaderboards.queries.standings import Page


class SeasonTable:
    def __init__(self, club_id: str, month: date, roster: Roster) -> None:
        stored = Season.objects.filter(club=club_id, month=month).values_list("totals", flat=True).first()
        self._roster = roster
        self.lines = {line[0]: line for line in stored or () if line[0] in roster}
        """By player id, best first."""
        self._ranks = dict(zip(self.lines, ranks_of([-line[1] for line in self.lines.values()]), strict=True))

    def standing(self, player_id: int) -> SeasonStanding:
        return _standing(self._roster, self._ranks[player_id], self.lines[player_id])

    def own(self, player_id: int | None) -> SeasonStanding | None:
        return self.standing(player_id) if player_id is not None and player_id in self.lines else None

    def standings(self, rows: slice) -> list[SeasonStanding]:
        return [self.standing(each) for each in list(self.lines)[rows]]


def _standing(roster: Roster, rank: int, line: list[int]) -> SeasonStanding:
    player_id, points, played, won = line
    return SeasonStanding(*roster.naming(player_id), rank, points, played, won)


def season_page(
    club_id: str,
    month: date,
    viewer_id: int | None,
    *,
    number: int = 1,
    length: int = PAGE_SIZE,
    roster: Roster | None = None,
) -> Page[SeasonStanding]:
    table = SeasonTable(club_id, month, roster or roster_of(club_id, month))
    standings = table.standings(page_slice(number, length))
    return Page(standings, table.own(viewer_id), len(table.lines), number, length)


def season_named(club: Club, text: str) -> date:
    this = season_of(clock.today())
    month = this if text == "current" else days.parse_month(text)
    if not min(season_of(club.founded_on), this) <= month <= this:
        message = _("This club has no season in %(month)s.") % {"month": format(month, "%Y-%m")}
        raise Problem("not_found", message, status=404)
    return month


def is_over(month: date) -> bool:
    """Returns whether the time for the last attempts of a season's last day has run out."""
    return days.opens_at(next_season(month)) + days.GRACE <= clock.now()


def champions_of(club_id: str, *, most: int | None = None, roster: Roster | None = None) -> list[Champions]:
    """Returns past champions, the latest first. No name shown looks like another on the `roster`."""
    past = Season.objects.filter(club=club_id, month__lt=season_of(clock.today())).order_by("-month")
    rows = past.values_list("month", "modes", "leaders")
    seasons = [(month, modes, leaders) for month, modes, leaders in rows if leaders and is_over(month)][:most]
    winners = {line[0] for _, _, leaders in seasons for line in leaders}
    if not winners:
        return []
    named = (roster or roster_of(club_id)).including(Membership.objects.filter(club=club_id), winners)
    return [
        Champions(
            f"{month:%Y-%m}", modes, [_standing(named, 1, line) for line in leaders if line[0] in named]
        )
        for month, modes, leaders in seasons
    ]
