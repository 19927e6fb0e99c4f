"""What a change to a player does to their places on the site's boards."""

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from leaderboards.actions.placing import place_player


class Hooks(PlayerHooks):
    def merge(self, guest: Player, account: Player) -> None:
        place_player(account.pk)

    def after_sign_up(self, player: Player) -> None:
        place_player(player.pk)

    def after_ban_change(self, player: Player) -> None:
        place_player(player.pk)
