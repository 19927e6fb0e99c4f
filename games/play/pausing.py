"""Stops and restarts a practice game's clock. A pause is no entry in the log, and leaves no gap there."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game
from games.play.endings import game_over, lock_game, notify_watchers
from infra import clock
from infra.problems import Problem


@transaction.atomic
def set_paused(game: Game, paused: bool) -> Game:
    """Pauses or resumes a game. Doing either twice changes nothing."""
    game, now = lock_game(game), clock.now()
    if not game.policy.pauses:
        raise Problem("practice_only", _("Only a practice game can be paused."), status=403)
    if game.finished:
        raise game_over()
    if paused != game.paused:
        game.starts_at += now - (game.paused_at or now)
        game.paused_at = now if paused else None
        game.save(update_fields=["starts_at", "paused_at"])
        notify_watchers(game)
    return game
