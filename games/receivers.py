from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, player_leaving
from games.models import Deal, Game
from games.play.flags import flag_if_suspect
from games.signals import game_changed


@receiver(guest_merging)
def hand_over_games(guest: Player, account: Player, **kwargs: Any) -> None:
    Game.objects.filter(player=guest).update(player=account)


@receiver(player_leaving)
def drop_practice_games(player: Player, **kwargs: Any) -> None:
    """Daily and race games stay: other players' ranks rest on them."""
    games = Game.objects.filter(player=player, kind=Game.Kind.PRACTICE)
    own_positions = list(games.filter(deal__line__isnull=True).values_list("deal", flat=True))
    games.delete()
    Deal.objects.filter(pk__in=own_positions, games=None).delete()


@receiver(game_changed)
def flag_suspect_win(game: Game, **kwargs: Any) -> None:
    flag_if_suspect(game)
