"""What a change to a player does to reports, flags and moderators' acts."""

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from moderation.models import Act, Case, Reason


class Hooks(PlayerHooks):
    def merge(self, guest: Player, account: Player) -> None:
        """Moves a guest's reports to their account, with the flags and moderators' acts on their games."""
        Act.objects.filter(player=guest, game__isnull=False).update(player=account)
        Case.objects.filter(player=guest).update(player=account)
        guest.reports.update(reporter=account)
        guest.messages.all().delete()

    def delete(self, player: Player) -> None:
        """Erases the player's messages and reported names. Their own reports stay, under no name."""
        player.reports.update(reporter=None)
        player.messages.all().delete()
        Reason.objects.filter(case__about=Case.About.NAME, case__player=player).update(details={})
