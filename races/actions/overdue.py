"""Applies what is overdue in a race before it is shown, so that no race waits for the worker."""

from collections.abc import Collection
from contextlib import suppress

from infra import clock
from infra.problems import Problem, not_found
from races.actions import endings, lobbies, quick_match
from races.models import Race
from races.schemas import RaceView, view_of
from races.snapshots import Snapshot, read_snapshots


def advance_races(race_ids: Collection[str]) -> list[Snapshot]:
    snapshots, now = read_snapshots(race_ids), clock.now()
    waiting = [each for each in snapshots if each.starts_at is None and not each.merged_into_id]
    modes = quick_match.modes_to_advance({each.mode for each in waiting if each.kind == Race.Kind.QUICK}, now)
    private = [
        each.id for each in waiting if each.kind != Race.Kind.QUICK and lobbies.needs_advancing(each, now)
    ]
    overdue = [each.id for each in snapshots if endings.is_overdue(each, now)]
    if not (modes or private or overdue):
        return snapshots
    for mode in modes:
        quick_match.advance_queue(mode)
    for race_id in private:
        # Another reader may have closed it first.
        with suppress(Problem):
            lobbies.advance_lobby(race_id)
    for race_id in overdue:
        endings.end_if_overdue(race_id)
    return read_snapshots(race_ids)


def advance_and_view_all(race_ids: Collection[str]) -> dict[str, RaceView]:
    # Taken first, so that whatever falls due during the read is still ahead and gets its timer.
    now = clock.now()
    return {each.id: view_of(each, now) for each in advance_races(race_ids)}


def advance_and_view(race_id: str) -> RaceView:
    """Open to anyone who has the id. A quick match that was merged leads to the one that took it in."""
    view = advance_and_view_all([race_id]).get(race_id)
    if view is None:
        raise not_found("race")
    return advance_and_view(view.merged_into) if view.merged_into else view
