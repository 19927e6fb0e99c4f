"""Awards a badge for each month in which a player won the daily challenge on enough days."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from accounts.models import Player
from daily import days
from daily.streaks import WON, attempts_since

GOLD, SILVER, BRONZE = 1, 2, 3


class Month(NamedTuple):
    """How many days of a month a player won a daily on, and what that earns."""

    first_day: date
    days_won: int

    @property
    def length(self) -> int:
        return days.month_end(self.first_day).day

    @property
    def days_needed(self) -> dict[int, int]:
        return {BRONZE: 10, SILVER: 20, GOLD: self.length}

    @property
    def badge(self) -> int | None:
        return min((each for each, need in self.days_needed.items() if self.days_won >= need), default=None)

    def next_badge(self, days_left: int) -> tuple[int, int] | None:
        """Returns the next badge and the days still to win for it, or None if it is out of reach."""
        missing = ((each, need - self.days_won) for each, need in self.days_needed.items())
        return next(((each, count) for each, count in missing if 0 < count <= days_left), None)


def month_of(player: Player, day: date) -> Month:
    first = day.replace(day=1)
    return Month(first, _days_won(player, first)[first])


def badges_of(player: Player) -> list[Month]:
    """Returns the months that earned a badge, the latest first."""
    months = map(Month._make, sorted(_days_won(player).items(), reverse=True))
    return [month for month in months if month.badge]


def _days_won(player: Player, since: date | None = None) -> Counter[date]:
    """Counts the days with a win, by the first day of their month."""
    won = attempts_since(player, since).filter(WON).values_list("challenge__date", flat=True).distinct()
    return Counter(day.replace(day=1) for day in won)
