"""Reads a tournament's phase and timers, without reading its players."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

from django.db.models import Count, Max, Q

from games.play.quiet import Quiet, quiet_of
from tournaments.models import Round, Tournament

Phase: TypeAlias = Literal["upcoming", "countdown", "playing", "break", "finished", "cancelled"]


class Snapshot(NamedTuple):
    tournament: Tournament
    round: Round | None = None
    """The latest. An open tournament has none here, since its rounds all run at once."""
    playing: int = 0
    quiet: Quiet = Quiet()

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
        return "playing" if tournament.is_open_format else "break"


def read_snapshot(tournament: Tournament) -> Snapshot:
    latest = None if tournament.is_open_format or tournament.began_at is None else tournament.rounds.last()
    if latest is None or latest.ended_at:
        return Snapshot(tournament, latest)
    games = latest.games().aggregate(
        all=Count("pk"), playing=Count("pk", filter=Q(ended_at=None)), last_ms=Max("elapsed_ms")
    )
    if games["playing"] == games["all"]:
        return Snapshot(tournament, latest, games["playing"])
    last_action = latest.starts_at + timedelta(milliseconds=games["last_ms"])
    quiet = quiet_of(latest.games(), last_action, latest.still_here_at)
    return Snapshot(tournament, latest, games["playing"], quiet)
