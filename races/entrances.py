"""The lobby that a race's page invites its reader into: the race's own, or its rematch's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from races.models import Race, Seat
from races.snapshots import Snapshot


@dataclass
class Entrance:
    barred: set[int] = field(default_factory=set)
    rematch_asked_by: list[str] = field(default_factory=list)
    rematch_begun: bool = False


def _barred_from(race_ids: list[str]) -> Iterable[tuple[str, int]]:
    return Race.barred.through.objects.filter(race__in=race_ids).values_list("race", "player")


def _seats_in(race_ids: list[str]) -> Iterable[tuple[Any, ...]]:
    seats = Seat.objects.filter(race__in=race_ids).order_by("pk")
    return seats.values_list("race", "race__starts_at", "player__username", "ready", "held_until")


def read_entrances(snapshots: list[Snapshot], now: datetime) -> dict[str, Entrance]:
    """By race id. Races that are being played, and the queue, cost no query."""
    entrances = {each.id: Entrance() for each in snapshots}
    rooms = [each.id for each in snapshots if each.in_lobby and each.kind == Race.Kind.PRIVATE]
    rematches = {each.rematch: entrances[each.id] for each in snapshots if each.rematch}
    for race_id, player_id in _barred_from([*rooms, *rematches]) if rooms or rematches else ():
        for entrance in filter(None, (entrances.get(race_id), rematches.get(race_id))):
            entrance.barred.add(player_id)
    for race_id, starts_at, name, ready, held_until in _seats_in(list(rematches)) if rematches else ():
        rematches[race_id].rematch_begun = starts_at is not None
        if starts_at is None and ready and now < held_until:
            rematches[race_id].rematch_asked_by.append(name)
    return entrances
