"""What a change to a player does to their daily attempts."""

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from clubs.queries import calendar_of
from daily import days
from daily.models import Attempt
from daily.queries import doubled_attempts
from games.hooks import GAMES_IN_A_SLICE
from games.models import Game
from games.play.practice import turn_into_practice


class Hooks(PlayerHooks):
    def merge(self, guest: Player, account: Player) -> None:
        """Moves the attempts. Where both attempted one challenge, the guest's game becomes practice."""
        doubled = doubled_attempts(guest, account)
        turn_into_practice(Game.objects.filter(pk__in=doubled.values("pk")))
        doubled.delete()
        Attempt.objects.filter(player=guest).update(player=account)

    def delete_a_slice(self, player: Player) -> bool:
        """Deletes some of a guest's attempts, except those that count in a club's past season."""
        if not player.is_guest:
            return False
        attempts = player.attempts.all()
        for stay in player.memberships.all():
            if stay.left_on:
                counted = (stay.joined_on, stay.counts_until(calendar_of(stay.club_id)) - days.DAY)
                attempts = attempts.exclude(challenge__date__range=counted)
        game_ids = list(attempts.values_list("game", flat=True)[:GAMES_IN_A_SLICE])
        Game.objects.filter(pk__in=game_ids).delete()
        return len(game_ids) == GAMES_IN_A_SLICE
