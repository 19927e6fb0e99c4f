"""The feed that keeps games in memory in step with their rows, which time or another process may change."""

from datetime import datetime
from typing import NamedTuple

from games.models import Game
from games.play.log import GAMES_TOPIC
from infra import clock
from infra.realtime.feeds import Feed


class StoredGame(NamedTuple):
    seq: int
    deadline: datetime
    sealed_until: datetime | None
    kind: str
    voided: bool
    next_moment: datetime | None
    """When the game next changes with nobody acting: its start, its deadline or its unsealing."""


def _load(game_ids: list[str]) -> dict[str, StoredGame]:
    now, stored = clock.now(), {}
    columns = ("pk", "seq", "starts_at", "deadline", "deal__sealed_until", "kind", "voided")
    rows = Game.objects.filter(pk__in=game_ids).values_list(*columns)
    for game_id, seq, starts_at, deadline, sealed_until, kind, voided in rows:
        ahead = (moment for moment in (starts_at, deadline, sealed_until) if moment and moment > now)
        stored[game_id] = StoredGame(seq, deadline, sealed_until, kind, voided, min(ahead, default=None))
    return stored


stored_games = Feed(GAMES_TOPIC, _load, pause=0.05, poll=3, due=lambda stored: stored.next_moment)
