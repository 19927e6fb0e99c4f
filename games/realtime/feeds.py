"""The feed that keeps games in memory in step with their rows, which time or another process may change."""

from datetime import datetime
from typing import NamedTuple

from games.engine import Status
from games.models import Game
from games.play.endings import expire_some
from games.play.log import GAMES_TOPIC
from infra import clock
from infra.realtime.feeds import Feed


class StoredGame(NamedTuple):
    seq: int
    deadline: datetime
    sealed_until: datetime | None
    kind: str
    voided: bool
    starts_at: datetime
    paused_at: datetime | None
    next_moment: datetime | None
    """When the game next changes with nobody acting: its start, its deadline or its unsealing."""
    expired_at_ms: int | None
    """The time of its `expire` entry, so that games which run out together need not read their logs."""


def _load(game_ids: list[str]) -> dict[str, StoredGame]:
    stored, overdue = _read(game_ids)
    if overdue and expire_some(Game.objects.filter(pk__in=overdue.values())):
        stored, _ = _read(game_ids)
    return stored


def _read(game_ids: list[str]) -> tuple[dict[str, StoredGame], dict[str, str]]:
    """Returns the games by id, and the id of one overdue game for each competition that has any."""
    now, stored, overdue = clock.now(), {}, {}
    copied = ("seq", "deadline", "deal__sealed_until", "kind", "voided", "starts_at", "paused_at")
    rows = Game.objects.values_list("pk", "competition", "status", "elapsed_ms", *copied)
    for pk, competition, status, at_ms, *columns in rows.filter(pk__in=game_ids):
        _, deadline, sealed_until, _, _, starts_at, _ = columns
        ahead = [moment for moment in (starts_at, deadline, sealed_until) if moment and moment > now]
        stored[pk] = StoredGame._make(
            (*columns, min(ahead, default=None), at_ms if status == Status.EXPIRED else None)
        )
        if competition and status == Status.PLAYING and deadline <= now:
            overdue[competition] = pk
    return stored, overdue


stored_games = Feed(GAMES_TOPIC, _load, pause=0.05, poll=3, due=lambda stored: stored.next_moment)
