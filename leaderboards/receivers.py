from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, player_changed
from games.models import Game
from games.signals import game_changed
from leaderboards.actions.placing import place_player


@receiver(game_changed)
def place_result(game: Game, **kwargs: Any) -> None:
    if game.kind == Game.Kind.DAILY:
        place_player(game.player_id, only=game)


@receiver(player_changed)
def place_changed_player(player: Player, **kwargs: Any) -> None:
    place_player(player.pk)


@receiver(guest_merging)
def place_merged_player(account: Player, **kwargs: Any) -> None:
    """The apps below have handed over the guest's games and attempts by now."""
    place_player(account.pk)
