from django.db import transaction

from accounts.models import Player
from accounts.realtime.credentials import recheck_open_sockets
from clubs.actions.recounts import recount_everywhere
from leaderboards.actions.placing import place_player
from races.actions.players import leave_lobbies, refresh_seats
from tournaments.actions.players import rescore_entries
from workflows.locks import lock_players


def ban(player: Player) -> None:
    """Ends their access at once. Nothing is deleted, so `unban` brings everything back."""
    _set_active(player, False)


def unban(player: Player) -> None:
    _set_active(player, True)


@transaction.atomic
def _set_active(player: Player, active: bool) -> None:
    lock_players(player)
    player.is_active = active
    if Player.objects.filter(pk=player.pk, is_active=not active).update(is_active=active):
        leave_lobbies(player)
        refresh_seats(player)
        place_player(player.pk)
        rescore_entries(player)
        recount_everywhere(player.pk)
        recheck_open_sockets()
