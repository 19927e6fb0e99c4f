"""What a player is sent of their record against another."""

from datetime import date, datetime

import msgspec

from duels.schemas import SeenDuel
from games.results import FIRST_LOSS, progress_of, score_of, time_of


class Record(msgspec.Struct):
    """How often you finished ahead of another player, level with them, and behind them."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def tally(self) -> str:
        """The record written like `3–1`, or an empty string if the two have never met."""
        return f"{self.ahead}–{self.behind}" if self.ahead or self.level or self.behind else ""


class ShortResult(msgspec.Struct):
    """A result. Only a win has a `score`. `time_ms` is when it was won, or when `progress` was reached."""

    score: int | None
    progress: int
    time_ms: int


def short_result(key: int) -> ShortResult:
    if key < FIRST_LOSS:
        return ShortResult(score_of(key), 100, time_of(key))
    return ShortResult(None, progress_of(key), time_of(key))


class Meeting(msgspec.Struct):
    """A daily challenge that you both played. `outcome` is yours: `ahead`, `level` or `behind`."""

    date: date
    mode: str
    outcome: str
    own: ShortResult
    theirs: ShortResult


class RaceMeeting(msgspec.Struct):
    """A race that you both played live. `outcome` is yours."""

    id: str
    mode: str
    ended_at: datetime | None
    outcome: str
    own_rank: int
    their_rank: int


class Rivalry(msgspec.Struct):
    """Your whole record against a player, with the latest meetings of each kind."""

    player: str
    duels: Record
    races: Record
    dailies: Record
    latest_duels: list[SeenDuel]
    latest_races: list[RaceMeeting]
    latest_dailies: list[Meeting]
