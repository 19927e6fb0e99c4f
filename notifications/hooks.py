"""What a change to a player does to their notifications."""

from django.db.models import Exists, OuterRef

from accounts.models import Player
from accounts.player_hooks import PlayerHooks


class Hooks(PlayerHooks):
    def merge(self, guest: Player, account: Player) -> None:
        """Moves the guest's subscriptions, and the items that the account does not have too."""
        same = {name: OuterRef(name) for name in ("kind", "subject", "occasion")}
        guest.notifications.exclude(Exists(account.notifications.filter(**same))).update(player=account)
        guest.subscriptions.update(player=account)
        self.delete(guest)

    def delete(self, player: Player) -> None:
        player.notifications.all().delete()
        player.subscriptions.all().delete()
