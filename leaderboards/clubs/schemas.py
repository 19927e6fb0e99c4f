"""What members are sent of their club's tables."""

from datetime import date, datetime

import msgspec

from clubs.schemas import Named, SeenSeason
from leaderboards.queries.standings import DailyStanding
from leaderboards.rivalries.schemas import Meeting, Record, ShortResult


class ClubStanding(DailyStanding):
    """A member's result. `rank` and `points` are within the club, and may change while it is sealed."""

    display_name: str


class SeasonDay(msgspec.Struct):
    """A day on which a member played, and whether it is among their best."""

    date: date
    points: int
    counts: bool


class SeasonStanding(Named):
    """A member's season. `played` and `won` count daily challenges."""

    rank: int
    points: int
    played: int
    won: int
    days: list[SeasonDay] | None = None
    """Given in a season's own table, if only the best days count."""


class Champions(msgspec.Struct):
    """The winners of a finished season. Members who tie share the title."""

    month: str
    modes: list[str]
    champions: list[SeasonStanding]
    rules: SeenSeason


class SeenMember(Named):
    """A member. `rating` is null with no rated race in the mode. Your records cover the last 30 days."""

    role: str
    rating: int | None
    provisional: bool
    rated_races: int
    dailies: Record
    races: Record
    duels: Record


class HeadToHead(Named):
    """Your whole record against a member, in the club or outside it. `latest` lists dailies."""

    dailies: Record
    races: Record
    duels: Record
    latest: list[Meeting]


class ModeResult(ShortResult):
    mode: str
    rank: int


class TodaysLine(Named):
    """A member's results today. `playing` lists the modes in which they have an attempt under way."""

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
    """One of the club's tournaments. `starts_at` is null while it waits for its organiser."""

    id: str
    name: str
    starts_at: datetime | None
    begun: bool


class ClubToday(msgspec.Struct):
    """A club today: the top of today's table and of the season's, and your own line in each."""

    id: str
    name: str
    date: date
    modes: list[str]
    notice: str
    rules: SeenSeason
    counts_today: bool
    members: int
    played: int
    today: list[TodaysLine]
    yet_to_play: list[str]
    """The display names of the first few members who have not played today."""
    season: list[SeasonStanding]
    rooms: list[ClubRoom]
    tournaments: list[ClubTournament]
    """The tournaments under way, and then the next to start."""
    applications: int | None = None
    """How many people wait to join. Only admins are told."""
    own_today: TodaysLine | None = None
    own_season: SeasonStanding | None = None


class ClubFrame(ClubToday, tag_field="type", tag="club"):
    pass
