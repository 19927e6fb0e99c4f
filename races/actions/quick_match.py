"""Matches players of similar rating. A mode's queue is its quick lobbies, which share one lock."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from statistics import fmean

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.entry.access import refuse_bots
from accounts.models import Player
from games.deals.waiting import waiting_if_no_deal
from games.policies import usual_time_limit
from infra import clock
from infra.problems import Problem
from races.actions import lobbies, seating
from races.models import MOST_SEATS, NamedLock, Race, Seat
from races.queries import counting_down, queue, waiting_in
from races.ratings.model import FIRST_RATING
from races.ratings.queries import rating_of
from races.snapshots import Snapshot, read_snapshot

FIRST_REACH = 200
REACH_PER_SECOND = 40
"""How far apart two ratings may be at first, and how that grows while either side waits."""


def seek(player: Player, mode: str) -> Race:
    refuse_bots(player, _("Quick match is for people. A bot may race in a room that allows bots."))
    stop_seeking(player, but=mode)
    with transaction.atomic():
        races = advance_queue(mode)
        if race := queue().filter(mode=mode, seats__player=player).first() or counting_down(player, mode):
            return race
        lobbies.NEW_RACES.spend(player.pk)
        now = clock.now()
        if nearest := _nearest(waiting_in([mode]), rating_of(player, mode).rounded, now, now):
            race = races[nearest.id]
        else:
            race = Race.objects.create(
                kind=Race.Kind.QUICK, mode=mode, time_limit=usual_time_limit(mode), rated=True, public=True
            )
        seating.seat(race, player)
        _start_if_due(race)
        return race


def stop_seeking(player: Player, *, but: str = "") -> None:
    for race_id in queue().filter(seats__player=player).exclude(mode=but).values_list("pk", flat=True):
        # The lobby may have closed meanwhile.
        with suppress(Problem):
            lobbies.leave_lobby(race_id, player)


def modes_to_advance(modes: set[str], now: datetime) -> set[str]:
    """Returns the modes whose queues need work. It takes no lock, because usually none does."""
    waiting = waiting_in(modes) if modes else []
    return {
        snapshot.mode
        for snapshot in waiting
        if lobbies.is_due(snapshot, now) or _gone(snapshot, now) or _better_lobby(snapshot, waiting, now)
    }


@transaction.atomic
def advance_queue(mode: str) -> dict[str, Race]:
    """Locks the queue, drops those who have gone, merges lone seekers, and starts what is due."""
    NamedLock.lock(f"queue:{mode}")
    locked = queue().filter(mode=mode).order_by("created_at", "pk").select_for_update(no_key=True)
    races, now = {race.pk: race for race in locked}, clock.now()
    for snapshot in waiting_in([mode]):
        if gone := _gone(snapshot, now):
            seating.unseat(races[snapshot.id], *gone)
    while True:
        waiting = waiting_in([mode])
        for snapshot in reversed(waiting):
            if better := _better_lobby(snapshot, waiting, now):
                _merge(races[snapshot.id], races[better.id])
                break
        else:
            break
    for snapshot in waiting:
        _start_if_due(races[snapshot.id])
    return races


def _start_if_due(race: Race) -> None:
    now = clock.now()
    # The snapshot is asked too, because it postpones the countdown after an outage.
    if race.countdown_at and race.countdown_at <= now and lobbies.is_due(read_snapshot(race), now):
        with waiting_if_no_deal():
            seating.begin(race)


def _gone(snapshot: Snapshot, now: datetime) -> list[int]:
    return [seat.pk for seat in snapshot.seats if not snapshot.is_kept(seat, now)]


def _mean_rating(snapshot: Snapshot) -> float:
    return fmean(FIRST_RATING if seat.rating is None else seat.rating for seat in snapshot.seats)


def _nearest(snapshots: Iterable[Snapshot], rating: float, since: datetime, now: datetime) -> Snapshot | None:
    def in_reach(snapshot: Snapshot) -> bool:
        waited = (now - min(since, snapshot.created_at)).total_seconds()
        return abs(_mean_rating(snapshot) - rating) <= FIRST_REACH + REACH_PER_SECOND * waited

    suitable = [snapshot for snapshot in snapshots if len(snapshot.seats) < MOST_SEATS and in_reach(snapshot)]
    return min(suitable, key=lambda snapshot: abs(_mean_rating(snapshot) - rating), default=None)


def _better_lobby(snapshot: Snapshot, waiting: Sequence[Snapshot], now: datetime) -> Snapshot | None:
    if len(snapshot.seats) > 1:
        return None
    alone = snapshot.seats[0].player_id
    others = [
        other
        for other in waiting
        if other.mode == snapshot.mode and all(seat.player_id != alone for seat in other.seats)
    ]
    return _nearest(others, _mean_rating(snapshot), snapshot.created_at, now)


def _merge(emptied: Race, into: Race) -> None:
    """Moves a lone player to another lobby. The emptied race stays, to redirect its link and sockets."""
    Seat.objects.filter(race=emptied).update(race=into, number=seating.free_number(into))
    Race.objects.filter(pk=emptied.pk).update(merged_into=into)
    seating.schedule_quick_start(into)
    seating.notify_viewers(emptied)
    seating.notify_viewers(into)
