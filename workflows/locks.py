"""Locks all that a change to a player can touch, in the order under Locks in docs/architecture.md."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import Player
from games.models import Game
from games.play.log import lock_deals
from races.models import Race, Seat
from tournaments.models import Entrant, Tournament


def lock_players(*players: Player) -> dict[int, Player]:
    """Gives those who still exist, read afresh, by id."""
    while True:
        with transaction.atomic():
            in_play = _in_play(players)
            lock_deals(*in_play[0])
            games = Game.objects.filter(player__in=players).order_by("pk")
            seated = Race.objects.filter(pk__in=Seat.objects.filter(player__in=players).values("race"))
            entered = Tournament.objects.filter(
                pk__in=Entrant.objects.filter(player__in=players).values("tournament")
            )
            for rows in (games, seated.order_by("created_at", "pk"), entered.order_by("pk")):
                list(rows.select_for_update(no_key=True).values_list("pk"))
            locked: dict[int, Player] = {}
            for each in sorted(players, key=lambda player: player.pk):
                # The stronger lock also keeps a guest, who may be about to go, from starting anything new.
                locked |= Player.objects.select_for_update(no_key=not each.is_guest).in_bulk([each.pk])
            if _in_play(players) == in_play:
                return locked
            # A game, a seat or an entry was added meanwhile. Rolling back frees the locks, to take them all in order.
            transaction.set_rollback(True)


def lock_guest(visitor: Player | None, *others: Player) -> Player | None:
    """The visitor, if they are still a guest once locked: another tab may have signed them up."""
    guest = lock_players(visitor, *others).get(visitor.pk) if visitor and visitor.is_guest else None
    return guest if guest and guest.is_guest else None


def _in_play(players: Sequence[Player]) -> tuple[set[int], set[str], set[str]]:
    deals = Game.objects.sealed().filter(player__in=players).values_list("deal", flat=True)
    races = Race.objects.unfinished().filter(seats__player__in=players).values_list("pk", flat=True)
    entries = Entrant.objects.filter(player__in=players, tournament__ended_at=None)
    return set(deals), set(races), set(entries.values_list("tournament", flat=True))
