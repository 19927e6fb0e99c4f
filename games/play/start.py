"""Makes games of any kind, and starts the clock of one that was made to wait."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypedDict, Unpack

from django.db import transaction

from accounts.models import Player
from games.engine import Play
from games.models import Deal, Game
from infra import clock

PRACTICE_LASTS = timedelta(days=30)


class GameOptions(TypedDict, total=False):
    """The options of a new game. The defaults give a practice game that starts now."""

    kind: str
    starts_at: datetime | None
    deadline: datetime | None
    competition: str
    clean_play: bool
    known_deal: bool
    shown: bool
    """Off for a game whose clock waits for `start_clock`."""


def create_game(player: Player, deal: Deal, **terms: Unpack[GameOptions]) -> Game:
    (game,) = create_games([player.pk], deal, **terms)
    game.player = player
    return game


def create_games(player_ids: Iterable[int], deal: Deal, **terms: Unpack[GameOptions]) -> list[Game]:
    """Creates a game on the deal for each player, and returns them in the players' order."""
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


def start_clock(game: Game) -> Game:
    """Starts the clock of a game that is waiting to be shown. Call it just before sending the cards."""
    if not game.awaits_showing:
        return game
    # On SQLite this waits for the write lock, which must not be on the player's time.
    with transaction.atomic():
        now = clock.now()
        deadline = game.policy.deadline_if_begun(game, now)
        unshown = Game.objects.unfinished().filter(pk=game.pk, shown=False, deadline__gt=now)
        if not unshown.update(shown=True, starts_at=now, deadline=deadline):
            return Game.objects.select_related("deal", "player").get(pk=game.pk)
    game.shown, game.starts_at, game.deadline = True, now, deadline
    return game
