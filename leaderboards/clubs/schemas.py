"""What members are sent of their club's tables."""

from datetime import date, datetime

import msgspec

from clubs.schemas import Named
from leaderboards.queries.standings import DailyStanding


class ClubStanding(DailyStanding):
    """`rank` and `points` are among the members, and may change until the deal is unsealed."""

    display_name: str


class SeasonStanding(Named):
    """`played` counts challenges, and `won` those of them that were won."""

    rank: int
    points: int
    played: int
    won: int


class Champions(msgspec.Struct):
    """A finished season. Those who tie share its title."""

    month: str
    modes: list[str]
    champions: list[SeasonStanding]

    @property
    def first_day(self) -> date:
        return date.fromisoformat(f"{self.month}-01")


class Record(msgspec.Struct):
    """How often the caller finished ahead of another member, level with them, and behind them."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def tally(self) -> str:
        """Empty if they have never met."""
        return f"{self.ahead}–{self.behind}" if self.ahead or self.level or self.behind else ""


class SeenMember(Named):
    """`rating` is null with no rated race in the mode. The records cover the last 30 days."""

    role: str
    rating: int | None
    provisional: bool
    rated_races: int
    dailies: Record
    races: Record


class ShortResult(msgspec.Struct):
    """A win has a `score`. `time_ms` is how long it took, or else when `progress` was reached."""

    score: int | None
    progress: int
    time_ms: int


class Meeting(msgspec.Struct):
    """A daily challenge that both played. `outcome` is the caller's: `ahead`, `level` or `behind`."""

    date: date
    mode: str
    outcome: str
    own: ShortResult
    theirs: ShortResult


class HeadToHead(Named):
    """Every daily that both played as members, and every race between them."""

    dailies: Record
    races: Record
    latest: list[Meeting]


class ModeResult(ShortResult):
    mode: str
    rank: int


class TodaysLine(Named):
    """A member's day over the club's modes. `playing` names those of attempts under way."""

    rank: int | None
    points: int
    results: list[ModeResult]
    playing: list[str]


class ClubRoom(msgspec.Struct):
    id: str
    mode: str
    begun: bool
    players: list[str]


class ClubTournament(msgspec.Struct):
    """`starts_at` is null while it waits for its organiser."""

    id: str
    name: str
    starts_at: datetime | None
    begun: bool


class ClubToday(msgspec.Struct):
    """The first lines of today's table and of the season's, with the caller's own wherever they are."""

    id: str
    name: str
    date: date
    modes: list[str]
    members: int
    played: int
    today: list[TodaysLine]
    yet_to_play: list[str]
    """The first few display names."""
    season: list[SeasonStanding]
    rooms: list[ClubRoom]
    tournaments: list[ClubTournament]
    """Those that are on, and the next."""
    applications: int | None = None
    """For admins."""
    own_today: TodaysLine | None = None
    own_season: SeasonStanding | None = None


class ClubFrame(ClubToday, tag_field="type", tag="club"):
    pass
