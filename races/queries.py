"""Reading races. The first to read one that time has overtaken settles it, without the worker."""

from collections.abc import Collection
from contextlib import suppress

from infra import clock
from infra.problems import Problem, not_found
from races.actions import endings, lobbies, quick_match
from races.models import Race, RaceQuerySet, Seat
from races.schemas import Room, room_of
from races.snapshots import Sheet, read_sheets


def settled_sheets(race_ids: Collection[str]) -> list[Sheet]:
    sheets, now = read_sheets(race_ids), clock.now()
    waiting = [sheet for sheet in sheets if sheet.starts_at is None and not sheet.merged_into_id]
    modes = quick_match.modes_to_tend({sheet.mode for sheet in waiting if sheet.kind == Race.Kind.QUICK}, now)
    rooms = [
        sheet.id for sheet in waiting if sheet.kind != Race.Kind.QUICK and lobbies.needs_tending(sheet, now)
    ]
    overdue = [sheet.id for sheet in sheets if endings.needs_settling(sheet, now)]
    if not (modes or rooms or overdue):
        return sheets
    for mode in modes:
        quick_match.tend(mode)
    for race_id in rooms:
        # Another reader may have closed it first.
        with suppress(Problem):
            lobbies.tend(race_id)
    for race_id in overdue:
        endings.settle(race_id)
    return read_sheets(race_ids)


def load_rooms(race_ids: Collection[str]) -> dict[str, Room]:
    # Taken first, so that whatever falls due during the read is still ahead and gets its timer.
    now = clock.now()
    return {sheet.id: room_of(sheet, now) for sheet in settled_sheets(race_ids)}


def find_room(race_id: str) -> Room:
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
