"""What anyone may see of a tournament: figures, never cards, and no sealed game's id but their own."""

from datetime import datetime
from typing import Literal, TypeAlias

import msgspec

from tournaments.snapshots import Phase

Part: TypeAlias = Literal["in", "out", "withdrawn", "removed"]


class RoundScore(msgspec.Struct, gc=False):
    """A player's round. `rank` is null if they missed it, and `place` is their overall place after it."""

    rank: int | None
    points: int
    place: int


class TournamentStanding(msgspec.Struct, gc=False):
    """A player's place in a tournament. In a knockout, `reached` is the last round that they were in."""

    rank: int
    player: str
    display_name: str
    player_kind: str
    points: int
    rank_sum: int
    out: bool
    withdrawn: bool
    reached: int | None


class FullStanding(TournamentStanding):
    rounds: list[RoundScore]


class RoundStanding(msgspec.Struct, gc=False):
    """A player's result in one round.

    `missed` means that they made no move, or that the result is voided. `withdrawn` means that they left a
    knockout in this round or in the break after it. `game` is null while the deal is sealed.
    """

    rank: int
    player: str
    display_name: str
    player_kind: str
    points: int
    missed: bool
    voided: bool
    withdrawn: bool
    status: str
    progress: int
    moves: int
    score: int
    elapsed_ms: int
    runs: int
    game: str | None


class SeenNotice(msgspec.Struct):
    """Something that the organiser did."""

    id: int
    kind: str
    at: datetime
    player: str | None
    display_name: str | None
    round: int | None
    seconds: int | None


class TournamentSummary(msgspec.Struct, kw_only=True):
    """A tournament's settings and state.

    `last_round` is the round that it is expected to end with, since a knockout plays only the rounds that it
    needs. `round`, `game` and `part` are your own. Times in `_ms` count from when the answer was sent.
    """

    id: str
    name: str
    format: str
    phase: Phase
    modes: list[str]
    round_seconds: int
    break_seconds: int
    difficulty: str | None
    clean_play: bool
    guests: bool
    bots: bool
    public: bool
    code: str
    organiser: str | None
    club: str | None
    time_zone: str
    repeat: str | None
    starts_at: datetime | None
    closes_at: datetime | None
    ended_at: datetime | None
    cancel_reason: str | None
    players: int
    last_round: int
    waiting_for_deal: bool
    round: int
    game: str | None = None
    part: Part | None = None
    starts_in_ms: int | None = None
    remaining_ms: int | None = None
    quiet_ends_in_ms: int | None = None


class OwnGame(msgspec.Struct):
    """Your game in a round. `remaining_ms` is the time left to play it, or null once it has ended."""

    round: int
    game: str
    status: str
    remaining_ms: int | None


class SeenTournament(TournamentSummary, kw_only=True):
    """A tournament as you see it. `next` is the id of its next repeat."""

    notices: list[SeenNotice]
    next: str | None
    organises: bool
    games: list[OwnGame]


class RoundBoard(msgspec.Struct):
    """The latest round, live.

    In a knockout, `places` is how many go on if there is no tie, `cut` is the worst rank that goes on, and
    `at_cut` has the rows on both sides of it.
    """

    number: int
    players: int
    playing: int
    cut: int | None
    leaders: list[RoundStanding]
    places: int | None
    at_cut: list[RoundStanding]
    own: RoundStanding | None = None
    around: list[RoundStanding] = []


class PodiumStep(msgspec.Struct):
    """A place on the podium. `players` is how many share it, and `standings` has the first 50."""

    rank: int
    players: int
    standings: list[TournamentStanding]


class TournamentFrame(TournamentSummary, kw_only=True, tag_field="type", tag="tournament"):
    """A tournament as its socket sends it. `around` is your own row with its neighbours."""

    notices: list[SeenNotice]
    next: str | None
    leaders: list[TournamentStanding]
    podium: list[PodiumStep]
    own: TournamentStanding | None = None
    around: list[TournamentStanding] = []
    board: RoundBoard | None = None


class TournamentList(msgspec.Struct):
    results: list[TournamentSummary]
    next: str | None


class TournamentStandings(msgspec.Struct):
    count: int
    next: str | None
    results: list[FullStanding]
    own: FullStanding | None


class RoundStandings(msgspec.Struct):
    count: int
    next: str | None
    results: list[RoundStanding]
    own: RoundStanding | None
    mode: str
    commitment: str | None
    sealed: bool
    cut: int | None
