"""What anyone may see of a race: figures, never cards or moves, and no rival's game id before the end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from games.engine import MODES
from games.results import Figures
from infra import clock
from infra.realtime.sockets import encode
from races.entrances import Entrance
from races.ghosts.recordings import next_step_ms
from races.models import Race, Seat
from races.snapshots import Phase, SeatRow, Snapshot

_LATELY_MS = 15_000
_SOONEST_LOOK = timedelta(milliseconds=400)


class RaceStanding(msgspec.Struct, gc=False):
    rank: int
    player: str
    display_name: str
    """What to call the player: their display name, with the handle if two here look alike, or the handle."""
    status: str
    progress: int
    moves: int
    score: int
    elapsed_ms: int
    runs: int
    seat: int
    player_kind: str
    """`account`, `guest`, `deleted`, `ghost` or `bot`."""
    level: int | None
    """The level, if this is one of the site's own bots."""
    has_profile: bool
    ready: bool
    accepted: bool
    """Whether the player has agreed to the room's current options."""
    connected: bool
    tally: int
    rating: int | None
    provisional: bool
    rated: bool
    rating_change: int | None
    voided: bool
    game: str | None


class SharedRace(msgspec.Struct):
    id: str
    mode: str
    phase: Phase
    kind: str
    code: str | None
    host: str | None
    time_limit: int
    difficulty: str | None
    """The difficulty that the host asked for."""
    clean_play: bool
    rated: bool
    public: bool
    bots: bool
    """Whether bot accounts may join."""
    club: str | None
    pace: str | None
    runs_to_win: int
    waiting_for_deal: bool
    closing: bool
    voided: bool
    rematch: str | None
    rematch_asked_by: list[str]
    rematch_begun: bool
    standings: list[RaceStanding]


class SeenRace(SharedRace):
    """A race as you see it. `you` is the number of your seat, and `game` is the id of your game."""

    game: str | None
    you: int | None
    removed: bool
    countdown_in_ms: int | None
    starts_in_ms: int | None
    remaining_ms: int | None
    quiet_ends_in_ms: int | None


class OwnSeat(NamedTuple):
    seat_id: int
    number: int
    game_id: str | None
    connected: bool


@dataclass
class RaceView:
    """A race at one moment. Two are equal when no viewer could tell them apart."""

    shared: SharedRace
    places: dict[int | None, OwnSeat]
    """By player id."""
    barred: set[int]
    merged_into: str | None
    countdown_at: datetime | None
    starts_at: datetime | None
    deadline: datetime | None
    quiet_ends_at: datetime | None
    """When the race ends for lack of moves. It is set only once players are being warned of that."""
    next_moment: datetime | None = field(compare=False)
    """When it may next change with nobody acting."""

    def seen_by(self, player_id: int | None) -> SeenRace:
        return SeenRace(**msgspec.structs.asdict(self.shared), **self._personal(player_id))

    def frame_for(self, player_id: int | None) -> bytes:
        return self._opening + encode(self._personal(player_id))[1:]

    @cached_property
    def _opening(self) -> bytes:
        return b'{"type":"race",' + encode(self.shared)[1:-1] + b","

    def _personal(self, player_id: int | None) -> dict[str, Any]:
        now, place = clock.now(), self.places.get(player_id)
        return {
            "game": place and place.game_id,
            "you": place and place.number,
            "removed": player_id in self.barred,
            "countdown_in_ms": self.countdown_at and clock.ms_between(now, self.countdown_at),
            "starts_in_ms": self.starts_at and clock.ms_between(now, self.starts_at),
            "remaining_ms": self.deadline and clock.ms_between(now, self.deadline),
            "quiet_ends_in_ms": self.quiet_ends_at and clock.ms_between(now, self.quiet_ends_at),
        }


def view_of(snapshot: Snapshot, entrance: Entrance, now: datetime) -> RaceView:
    phase, figures = snapshot.phase(now), snapshot.figures(now)
    rated = (
        snapshot.to_be_rated(now) if phase == "lobby" else {seat.pk for seat in snapshot.seats if seat.rated}
    )
    names = snapshot.names()
    standings, places = [], dict[int | None, OwnSeat]()
    for seat, each, rank in zip(snapshot.seats, figures, snapshot.ranks(figures), strict=True):
        connected = phase != "finished" and _is_connected(snapshot, seat, each, now)
        name, over = names.get(seat.player_id, seat.name), phase == "finished"
        standings.append(_standing(seat, name, each, rank, connected, seat.pk in rated, over=over))
        if seat.role == Seat.Role.PLAYER:
            game_id = None if phase == "lobby" else seat.game_id
            places.setdefault(seat.player_id, OwnSeat(seat.pk, seat.number, game_id, connected))
    standings.sort(key=lambda standing: standing.rank)
    countdown_at = snapshot.countdown_at if phase == "lobby" else None
    shared = SharedRace(
        id=snapshot.id,
        mode=snapshot.mode,
        phase=phase,
        kind=snapshot.kind,
        code=snapshot.code or None,
        host=next((seat.name for seat in snapshot.seats if seat.player_id == snapshot.host_id), None),
        time_limit=snapshot.time_limit,
        difficulty=snapshot.difficulty or None,
        clean_play=snapshot.clean_play,
        rated=snapshot.rated if phase == "lobby" else bool(rated),
        public=snapshot.public,
        bots=snapshot.bots,
        club=snapshot.club_id,
        pace=snapshot.pace or None,
        runs_to_win=MODES[snapshot.mode].runs_to_win,
        waiting_for_deal=countdown_at is not None and countdown_at <= now,
        closing=phase == "racing" and _is_closing(snapshot, figures),
        voided=snapshot.voided,
        rematch=snapshot.rematch,
        rematch_asked_by=entrance.rematch_asked_by,
        rematch_begun=entrance.rematch_begun,
        standings=standings,
    )
    return RaceView(
        shared,
        places,
        entrance.barred,
        snapshot.merged_into_id,
        countdown_at,
        snapshot.starts_at if phase == "countdown" else None,
        None if phase == "finished" else snapshot.deadline,
        snapshot.quiet.ends_at,
        min((moment for moment in _moments(snapshot, now) if moment and moment > now), default=None),
    )


def _is_closing(snapshot: Snapshot, figures: list[Figures]) -> bool:
    """Returns whether a win has started the closing clock. In a private room, a bot's win does not."""
    counted = snapshot.live_figures() if snapshot.kind == Race.Kind.PRIVATE else figures
    return any(each.status == "won" for each in counted)


def _standing(
    seat: SeatRow, name: str, figures: Figures, rank: int, connected: bool, rated: bool, *, over: bool
) -> RaceStanding:
    return RaceStanding(
        rank=rank,
        player=seat.name,
        display_name=name,
        status=figures.status,
        progress=figures.progress,
        moves=figures.moves,
        score=figures.score,
        elapsed_ms=figures.elapsed_ms,
        runs=figures.runs,
        seat=seat.number,
        player_kind=seat.player_kind if seat.role == Seat.Role.PLAYER else seat.role,
        level=seat.level,
        has_profile=seat.has_profile,
        ready=seat.ready,
        accepted=seat.accepted,
        connected=connected,
        tally=seat.tally,
        rating=seat.rating if seat.counted is None else round(seat.mu),
        provisional=seat.provisional,
        rated=rated,
        rating_change=round(seat.mu) - round(seat.mu_before) if seat.counted else None,
        voided=bool(seat.voided),
        game=seat.game_id if over else None,
    )


def _is_connected(snapshot: Snapshot, seat: SeatRow, figures: Figures, now: datetime) -> bool:
    if seat.present_until is not None:
        return now < seat.present_until
    if seat.role != Seat.Role.PLAYER:
        return True
    # A program may play without ever opening the race's socket.
    if snapshot.starts_at is None or not figures.moves:
        return False
    return clock.ms_between(snapshot.starts_at, now) < figures.elapsed_ms + _LATELY_MS


def _moments(snapshot: Snapshot, now: datetime) -> Iterator[datetime | None]:
    if snapshot.ended_at:
        return
    yield from (snapshot.countdown_at, snapshot.starts_at, snapshot.deadline, snapshot.return_by)
    yield from snapshot.quiet
    for seat in snapshot.seats:
        if snapshot.starts_at is None:
            yield from (seat.present_until, seat.held_until)
        elif seat.recording and (
            at_ms := next_step_ms(seat.recording, clock.ms_between(snapshot.starts_at, now))
        ):
            yield max(snapshot.starts_at + timedelta(milliseconds=at_ms), now + _SOONEST_LOOK)
