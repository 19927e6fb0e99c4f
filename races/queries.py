"""Reading races. The first to read one that time has overtaken settles it, without the worker."""

from collections.abc import Collection
from contextlib import suppress

from infra import clock
from infra.problems import Problem, not_found
from races.actions import endings, lobbies, quick_match
from races.models import Race, RaceQuerySet, Seat
from races.schemas import RaceView, view_of
from races.snapshots import Snapshot, read_snapshots


def settled_sheets(race_ids: Collection[str]) -> list[Snapshot]:
    snapshots, now = read_snapshots(race_ids), clock.now()
    waiting = [
        snapshot for snapshot in snapshots if snapshot.starts_at is None and not snapshot.merged_into_id
    ]
    modes = quick_match.modes_to_advance(
        {snapshot.mode for snapshot in waiting if snapshot.kind == Race.Kind.QUICK}, now
    )
    rooms = [
        snapshot.id
        for snapshot in waiting
        if snapshot.kind != Race.Kind.QUICK and lobbies.needs_advancing(snapshot, now)
    ]
    overdue = [snapshot.id for snapshot in snapshots if endings.is_overdue(snapshot, now)]
    if not (modes or rooms or overdue):
        return snapshots
    for mode in modes:
        quick_match.advance_queue(mode)
    for race_id in rooms:
        # Another reader may have closed it first.
        with suppress(Problem):
            lobbies.advance_lobby(race_id)
    for race_id in overdue:
        endings.end_if_overdue(race_id)
    return read_snapshots(race_ids)


def load_rooms(race_ids: Collection[str]) -> dict[str, RaceView]:
    # Taken first, so that whatever falls due during the read is still ahead and gets its timer.
    now = clock.now()
    return {snapshot.id: view_of(snapshot, now) for snapshot in settled_sheets(race_ids)}


def find_room(race_id: str) -> RaceView:
    """Open to anyone who has the id. A quick match that was merged leads to the one that took it in."""
    room = load_rooms([race_id]).get(race_id)
    if room is None:
        raise not_found("race")
    return find_room(room.merged_into) if room.merged_into else room


def listed_races() -> RaceQuerySet:
    """Public races that can be watched or joined now. Quick lobbies are shown as the queue instead."""
    return Race.objects.unfinished().filter(public=True).exclude(kind=Race.Kind.QUICK, starts_at=None)


def races_of(player_id: int) -> RaceQuerySet:
    """Those that the player is waiting for or playing in."""
    seats = Seat.objects.filter(player=player_id, role=Seat.Role.PLAYER, rank=None, game__ended_at=None)
    return Race.objects.unfinished().filter(pk__in=seats.values("race")).order_by("-created_at")
