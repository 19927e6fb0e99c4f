"""Makes a game of any kind."""

from datetime import datetime, timedelta

from accounts.models import Player
from games.engine import Play
from games.models import Deal, Game
from games.policies import PRACTICE
from infra import clock

PRACTICE_LASTS = timedelta(days=30)


def create_game(
    player: Player,
    deal: Deal,
    *,
    kind: str = PRACTICE,
    starts_at: datetime | None = None,
    deadline: datetime | None = None,
    competition: str = "",
    clean_play: bool = False,
    known_deal: bool = False,
) -> Game:
    now, play = clock.now(), Play.begin(deal.start)
    return Game.objects.create(
        player=player,
        deal=deal,
        mode=deal.mode,
        kind=kind,
        competition=competition,
        clean_play=clean_play,
        known_deal=known_deal,
        created_at=min(now, starts_at or now),
        starts_at=starts_at or now,
        deadline=deadline or (starts_at or now) + PRACTICE_LASTS,
        score=play.score,
        progress=play.progress,
        runs=len(play.position.runs),
    )
