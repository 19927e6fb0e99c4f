"""Bans a player, and lifts a ban. Nothing is deleted, so lifting it brings everything back."""

from django.db import transaction

from accounts.models import Player
from accounts.player_hooks import all_hooks
from accounts.realtime.credentials import recheck_open_sockets
from workflows.players import lock_players


def ban(player: Player) -> None:
    set_ban_state(player, is_active=False)


def unban(player: Player) -> None:
    set_ban_state(player, is_active=True)


@transaction.atomic
def set_ban_state(player: Player, **fields: bool) -> None:
    """Sets `is_active` or `cheated`. Access ends or returns at once, and the boards follow."""
    lock_players(player)
    vars(player).update(fields)
    if Player.objects.filter(pk=player.pk).exclude(**fields).update(**fields):
        for hooks in all_hooks():
            hooks.after_ban_change(player)
        recheck_open_sockets()
