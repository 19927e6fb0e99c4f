from django.db import transaction

from accounts.actions import anonymise
from accounts.guests import remove_guest
from accounts.models import Player
from accounts.player_hooks import all_hooks
from workflows.clubs import leave_every_club
from workflows.players import lock_players


@transaction.atomic
def delete_account(player: Player) -> None:
    """Erases an account or a guest. Results that others' ranks rest on stay, under no name."""
    locked = lock_players(player).get(player.pk)
    if locked is None or locked.is_guest != player.is_guest:
        return  # Another tab has logged the guest in, or signed them up.
    leave_every_club(player)
    for hooks in all_hooks():
        hooks.withdraw(player)
        hooks.delete(player)
        hooks.after_rename(player)
        while hooks.delete_a_slice(player):
            pass
    if player.is_guest:
        remove_guest(locked)
    else:
        anonymise(player)
