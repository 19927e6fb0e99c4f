"""Advances the races that nobody may be watching."""

from itertools import islice

from django.db.models import Exists, OuterRef, Q

from games.play.quiet import END_AFTER
from infra import clock
from infra.jobs import periodic_job
from races.actions.overdue import advance_races
from races.models import Race, RaceQuerySet, Seat

_BATCH = 200


@periodic_job(every=3)
def advance_races_in_play() -> bool:
    now, races = clock.now(), Race.objects.unfinished()
    by_itself = Q(starts_at=None) & (Q(kind=Race.Kind.QUICK) | Q(countdown_at__lte=now))
    waited_for = Exists(Seat.objects.filter(race=OuterRef("pk"), game__ended_at__lte=now - END_AFTER))
    return _advance(races.filter(by_itself | waited_for | Q(deadline__lte=now)))


@periodic_job(every=20)
def close_races_won_by_bots() -> bool:
    """Starts the closing clock after a bot's win, in case no socket or request is following the race."""
    return _advance(Race.objects.running().filter(kind=Race.Kind.BOT))


@periodic_job(every=60)
def close_abandoned_lobbies() -> bool:
    return _advance(Race.objects.lobbies().filter(kind=Race.Kind.PRIVATE))


def _advance(races: RaceQuerySet) -> bool:
    """Advances all of these races, and returns False to tell the worker that nothing is left."""
    ids = iter(races.values_list("pk", flat=True))
    while batch := list(islice(ids, _BATCH)):
        advance_races(batch)
    return False
