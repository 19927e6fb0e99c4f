from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging
from games.models import Game


@receiver(guest_merging)
def hand_over_games(guest: Player, account: Player, **kwargs: Any) -> None:
    Game.objects.filter(player=guest).update(player=account)
