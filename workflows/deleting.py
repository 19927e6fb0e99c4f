"""Deletes an account or a guest. Results that other players' ranks depend on stay, under no name."""

from django.db import transaction

from accounts.actions import anonymise
from accounts.entry.guests import remove_guest
from accounts.models import Player
from accounts.player_hooks import all_hooks
from backlog.chores import Chore
from infra.locks import lock
from workflows.clubs import leave_every_club
from workflows.players import lock_players

DELETION = Chore("deletion")
"""Erases the past of a player who has been deleted."""


@transaction.atomic
def delete_account(player: Player) -> None:
    """Ends the player's access and erases their name at once. The backlog erases a long history."""
    locked = lock_players(player).get(player.pk)
    if locked is None or locked.is_guest != player.is_guest:
        return  # Another tab has logged the guest in, or signed them up.
    leave_every_club(player)
    for hooks in all_hooks():
        hooks.withdraw(player)
        hooks.delete(player)
        hooks.after_rename(player)
    if _delete_some_of_past(player):
        DELETION.ask(player.pk)
    if player.is_guest:
        remove_guest(locked)
    else:
        anonymise(player)


def delete_a_slice(player_id: str) -> None:
    """Does a slice of `DELETION`. A guest's own row goes last, unless a result points at it."""
    tasks = DELETION.tasks(player_id)
    lock(tasks)
    player = Player.objects.filter(pk=player_id).first()
    if player and _delete_some_of_past(player):
        return
    tasks.delete()
    if player and player.is_guest:
        remove_guest(player)


def _delete_some_of_past(player: Player) -> bool:
    return any(hooks.delete_a_slice(player) for hooks in all_hooks())
