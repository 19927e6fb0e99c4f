"""Locks a player, with all that a change to them can touch in any app."""

from collections.abc import Iterable

from accounts.models import Player
from accounts.player_hooks import all_hooks
from infra.locks import Rows, lock


def lock_players(*players: Player, also: Iterable[Rows] = ()) -> dict[int, Player]:
    """Locks the players and their rows, and returns those who still exist, by id. Call it before writing."""
    rows = Player.objects.filter(pk__in=[player.pk for player in players])
    in_apps = [each for hooks in all_hooks() for each in hooks.rows_to_lock(players)]
    lock(rows, *in_apps, *also, to_delete=rows.filter(kind=Player.Kind.GUEST))
    return rows.in_bulk()


def lock_guest(visitor: Player | None, *others: Player) -> Player | None:
    """Locks and returns the visitor, if they are still a guest. Another tab may have signed them up."""
    guest = lock_players(visitor, *others).get(visitor.pk) if visitor and visitor.is_guest else None
    return guest if guest and guest.is_guest else None
