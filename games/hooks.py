"""What a change to a player does to their games."""

from collections.abc import Iterator, Sequence

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from games.models import Deal, Game
from infra.locks import Rows

GAMES_IN_A_SLICE = 50


class Hooks(PlayerHooks):
    def rows_to_lock(self, players: Sequence[Player]) -> Iterator[Rows]:
        unfinished = Game.objects.unfinished().filter(player__in=players)
        yield Deal.objects.filter(pk__in=unfinished.values("deal"))
        yield unfinished
        # A guest's finished games may change hands.
        yield Game.objects.filter(player__in=[each for each in players if each.is_guest])

    def merge(self, guest: Player, account: Player) -> None:
        guest.games.update(player=account)

    def delete_a_slice(self, player: Player) -> bool:
        """Deletes games that are not ranked, with the positions that the player brought."""
        unranked = Game.objects.unranked().filter(player=player).order_by("-created_at")
        deals = dict(unranked.values_list("pk", "deal")[:GAMES_IN_A_SLICE])
        Game.objects.filter(pk__in=deals).delete()
        Deal.objects.filter(pk__in=deals.values(), origin=Deal.Origin.PLAYER, games=None).delete()
        return len(deals) == GAMES_IN_A_SLICE
