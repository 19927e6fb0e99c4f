"""Makes games of any kind."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypedDict, Unpack

from accounts.models import Player
from games.engine import Play
from games.models import Deal, Game
from infra import clock

PRACTICE_LASTS = timedelta(days=30)


class Terms(TypedDict, total=False):
    """Left out, they give a practice game that starts now."""

    kind: str
    starts_at: datetime | None
    deadline: datetime | None
    competition: str
    clean_play: bool
    known_deal: bool


def create_game(player: Player, deal: Deal, **terms: Unpack[Terms]) -> Game:
    (game,) = create_games([player.pk], deal, **terms)
    game.player = player
    return game


def create_games(player_ids: Iterable[int], deal: Deal, **terms: Unpack[Terms]) -> list[Game]:
    """One for each player, in their order."""
    now, play = clock.now(), Play.begin(deal.start)
    starts_at = terms.get("starts_at") or now
    fields = {
        **terms,
        "deal": deal,
        "mode": deal.mode,
        "created_at": min(now, starts_at),
        "starts_at": starts_at,
        "deadline": terms.get("deadline") or starts_at + PRACTICE_LASTS,
        "score": play.score,
        "progress": play.progress,
        "runs": len(play.position.runs),
    }
    return Game.objects.bulk_create(Game(player_id=player_id, **fields) for player_id in player_ids)
