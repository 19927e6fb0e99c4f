from django.db import transaction

from accounts.actions import anonymise
from accounts.guests import remove_guest
from accounts.models import Player
from daily.actions.attempts import delete_attempts
from games.play.practice import delete_practice_games
from moderation.actions.cases import forget_player
from races.actions.players import leave_lobbies, refresh_seats
from races.models import ChallengeLink
from tournaments.actions.players import withdraw_everywhere
from workflows.clubs import leave_every_club
from workflows.locks import lock_players


@transaction.atomic
def delete_account(player: Player) -> None:
    """Erases an account or a guest. Results that others' ranks rest on stay, under no name."""
    locked = lock_players(player).get(player.pk)
    if locked is None or locked.is_guest != player.is_guest:
        return  # Another tab has logged the guest in, or signed them up.
    delete_practice_games(player)
    leave_lobbies(player)
    withdraw_everywhere(player)
    ChallengeLink.objects.filter(game__player=player).delete()
    leave_every_club(player)
    forget_player(player)
    if player.is_guest:
        delete_attempts(player)
        remove_guest(locked)
    else:
        anonymise(player)
        refresh_seats(player)
