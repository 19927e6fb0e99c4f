"""Locks duels, with all that a change to them can touch."""

from collections.abc import Iterator

from django.db.models import Q

from accounts.models import Player
from duels.models import Duel, DuelQuerySet
from games.models import Deal, Game
from infra.locks import Rows, lock
from infra.problems import not_found


def rows_of(duels: DuelQuerySet) -> Iterator[Rows]:
    """Returns queries for the duels, their deals and their games."""
    yield duels
    yield Deal.objects.filter(pk__in=duels.values("deal"))
    yield Game.objects.filter(
        Q(pk__in=duels.values("challenger_game")) | Q(pk__in=duels.values("opponent_game"))
    )


def lock_duels(duels: DuelQuerySet, *players: Player) -> None:
    """Locks duels and all their players, with these. A ban, a login or a block then waits for the caller."""
    in_duels = Q(pk__in=duels.values("challenger")) | Q(pk__in=duels.values("opponent"))
    lock(*rows_of(duels), Player.objects.filter(in_duels | Q(pk__in=[each.pk for each in players])))


def locked_duel(duel_id: str, *players: Player) -> Duel:
    """Calls `lock_duels` for one duel, and reads it afresh."""
    duels = Duel.objects.filter(pk=duel_id)
    lock_duels(duels, *players)
    if duel := duels.with_sides().first():
        return duel
    raise not_found("duel")
