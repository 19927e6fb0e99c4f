from django.db import transaction

from accounts.models import Player
from accounts.realtime.credentials import recheck_open_sockets
from clubs.actions.recounts import recount_everywhere
from leaderboards.actions.placing import place_player
from races.actions.players import leave_lobbies, refresh_seats
from tournaments.actions.players import rescore_entries
from workflows.locks import lock_players


@transaction.atomic
def ban(player: Player) -> None:
    """Ends their access at once. Nothing is deleted, so `unban` brings everything back."""
    set_standing(player, is_active=False)
    place_player(player.pk)


@transaction.atomic
def unban(player: Player) -> None:
    set_standing(player, is_active=True)
    place_player(player.pk)


def set_standing(player: Player, **fields: bool) -> None:
    """All of a ban or its lifting but the site's boards, which may take long."""
    lock_players(player)
    vars(player).update(fields)
    if Player.objects.filter(pk=player.pk).exclude(**fields).update(**fields):
        leave_lobbies(player)
        refresh_seats(player)
        rescore_entries(player)
        recount_everywhere(player.pk)
        recheck_open_sockets()
