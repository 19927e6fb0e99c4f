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
    next_moment: datetime | None
    """When the game next changes with nobody acting: its start, its deadline or its unsealing."""


def _load(game_ids: list[str]) -> dict[str, StoredGame]:
    now = clock.now()
    games = Game.objects.filter(pk__in=game_ids)
    return {
        game_id: StoredGame(
            seq,
            deadline,
            sealed_until,
            min(
                (moment for moment in (starts_at, deadline, sealed_until) if moment and moment > now),
                default=None,
            ),
        )
        for game_id, seq, starts_at, deadline, sealed_until in games.values_list(
            "pk", "seq", "starts_at", "deadline", "deal__sealed_until"
        )
    }


stored_games = Feed(GAMES_TOPIC, _load, pause=0.05, poll=3, due=lambda stored: stored.next_moment)
