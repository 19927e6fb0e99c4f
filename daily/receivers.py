from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, player_leaving
from daily.actions.attempts import merge_attempts
from games.models import Game


@receiver(guest_merging)
def hand_over_attempts(guest: Player, account: Player, **kwargs: Any) -> None:
    merge_attempts(guest, account)


@receiver(player_leaving)
def drop_unranked_attempts(player: Player, **kwargs: Any) -> None:
    """An account's attempts stay, as other players' ranks and points rest on them."""
    if player.is_guest:
        Game.objects.filter(attempt__player=player).delete()
