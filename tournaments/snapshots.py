"""Where a tournament stands in time, read without its players."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

from django.db.models import Count, Max, Q

from games.play import quiet
from infra import clock
from tournaments.models import Round, Tournament

Phase: TypeAlias = Literal["upcoming", "countdown", "playing", "break", "finished", "cancelled"]


class Snapshot(NamedTuple):
    tournament: Tournament
    round: Round | None = None
    """The latest. An open tournament has none here, since its rounds all run at once."""
    playing: int = 0
    quiet_since: datetime | None = None
    """The last sign of life in a round, while someone who is done waits for the others."""
    quiet_ends_at: datetime | None = None
    """Set from the warning on."""

    @property
    def running(self) -> Round | None:
        return self.round if self.round and self.round.ended_at is None else None

    @property
    def rounds_begun(self) -> int:
        return self.round.number if self.round else 0

    @property
    def next_start(self) -> datetime | None:
        """When it opens, or its next countdown begins."""
        tournament = self.tournament
        return tournament.starts_at if tournament.is_upcoming else tournament.next_round_at

    @property
    def deadline(self) -> datetime | None:
        """When the present round, or an open tournament, ends at the latest."""
        if self.tournament.is_upcoming or self.tournament.ended_at:
            return None
        return self.running.deadline if self.running else self.tournament.closes_at

    def phase(self, now: datetime) -> Phase:
        tournament = self.tournament
        if tournament.ended_at:
            return "cancelled" if tournament.cancelled else "finished"
        if tournament.began_at is None:
            return "upcoming"
        if self.running:
            return "countdown" if now < self.running.starts_at else "playing"
        return "playing" if tournament.is_open else "break"

    def has_gone_quiet(self, now: datetime) -> bool:
        return self.quiet_ends_at is not None and self.quiet_ends_at <= now


def read_snapshot(tournament: Tournament) -> Snapshot:
    latest = None if tournament.is_open or tournament.began_at is None else tournament.rounds.last()
    if latest is None or latest.ended_at:
        return Snapshot(tournament, latest)
    games = latest.games().aggregate(
        all=Count("pk"), playing=Count("pk", filter=Q(ended_at=None)), last_ms=Max("elapsed_ms")
    )
    since = _last_sign_of_life(latest, games["last_ms"]) if games["playing"] < games["all"] else None
    ends_at = quiet.ends_at(latest.games(), since, clock.now()) if since else None
    return Snapshot(tournament, latest, games["playing"], since, ends_at)


def _last_sign_of_life(running: Round, last_ms: int) -> datetime:
    now, since = clock.now(), running.starts_at + timedelta(milliseconds=last_ms)
    since = max(since, running.still_here_at or since)
    return max(since, quiet.up_since(now)) if since + quiet.WARN_AFTER <= now else since
