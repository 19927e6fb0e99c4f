"""Applies what is overdue in a race before it is shown, so that no race waits for the worker."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from infra import clock
from infra.problems import Problem, not_found
from infra.quarantine import Quarantine
from races.actions import endings, lobbies, quick_match
from races.entrances import read_entrances
from races.models import Race
from races.schemas import RaceView, view_of
from races.snapshots import Snapshot, read_snapshots

_advancing = Quarantine[str]("Advancing race")
_viewing = Quarantine[str]("Showing race")


def advance_races(race_ids: Collection[str]) -> list[Snapshot]:
    snapshots, now = read_snapshots(race_ids), clock.now()
    queued = {each.mode for each in snapshots if each.in_lobby and each.kind == Race.Kind.QUICK}
    modes = quick_match.modes_to_advance(queued, now)
    for mode in modes:
        _advancing.attempt(f"queue {mode}", quick_match.advance_queue, mode)
    advanced = [each for each in snapshots if _advancing.attempt(each.id, _advance, each, now)]
    return read_snapshots(race_ids) if modes or advanced else snapshots


def _advance(snapshot: Snapshot, now: datetime) -> bool:
    if snapshot.in_lobby and snapshot.kind != Race.Kind.QUICK and lobbies.needs_advancing(snapshot, now):
        # Another request may have closed the lobby first.
        with suppress(Problem):
            lobbies.advance_lobby(snapshot.id)
    elif endings.is_overdue(snapshot, now):
        endings.end_if_overdue(snapshot.id)
    else:
        return False
    return True


def advance_and_view_all(race_ids: Collection[str]) -> dict[str, RaceView]:
    """Applies what is overdue, and returns each race's view. A race that cannot be read is left out."""
    # Read the clock first, so that anything which falls due during the queries still gets a timer.
    now = clock.now()
    snapshots = advance_races(race_ids)
    entrances = read_entrances(snapshots, now)
    views = {each.id: _viewing.attempt(each.id, view_of, each, entrances[each.id], now) for each in snapshots}
    return {race_id: view for race_id, view in views.items() if view}


def advance_and_view(race_id: str) -> RaceView:
    """Applies what is overdue, and returns the view of the race, or of the one that it was merged into."""
    view = advance_and_view_all([race_id]).get(race_id)
    if view is None:
        raise not_found("race")
    return advance_and_view(view.merged_into) if view.merged_into else view
