"""Reads who is barred from a race's lobby or from its rematch, and who has asked for that rematch."""

from dataclasses import dataclass, field
from datetime import datetime

from races.models import Race, Seat
from races.snapshots import Snapshot


@dataclass
class Entrance:
    barred: set[int] = field(default_factory=set)
    rematch_asked_by: list[str] = field(default_factory=list)
    rematch_begun: bool = False


def read_entrances(snapshots: list[Snapshot], now: datetime) -> dict[str, Entrance]:
    """Returns an `Entrance` for each race id. Only private lobbies and races with a rematch need queries."""
    entrances = {each.id: Entrance() for each in snapshots}
    rooms = [each.id for each in snapshots if each.in_lobby and each.kind == Race.Kind.PRIVATE]
    rematches = {each.rematch: entrances[each.id] for each in snapshots if each.rematch}
    if not (rooms or rematches):
        return entrances
    barred = Race.barred.through.objects.filter(race__in=[*rooms, *rematches])
    for race_id, player_id in barred.values_list("race", "player"):
        for entrance in filter(None, (entrances.get(race_id), rematches.get(race_id))):
            entrance.barred.add(player_id)
    seats = Seat.objects.filter(race__in=rematches).order_by("pk")
    columns = ("race", "race__starts_at", "player__username", "ready", "held_until")
    for race_id, starts_at, name, ready, held_until in seats.values_list(*columns):
        rematches[race_id].rematch_begun = starts_at is not None
        if starts_at is None and ready and now < held_until:
            rematches[race_id].rematch_asked_by.append(name)
    return entrances
