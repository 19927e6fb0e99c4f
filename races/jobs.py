"""Advances the races that nobody may be watching."""

from itertools import islice

from django.db.models import Q

from infra import clock
from infra.jobs import periodic_job
from races.actions.overdue import advance_races
from races.models import Race, RaceQuerySet

_BATCH = 200


@periodic_job(every=1)
def advance_races_in_play() -> bool:
    now, races = clock.now(), Race.objects.unfinished()
    by_itself = Q(starts_at=None) & (Q(kind=Race.Kind.QUICK) | Q(countdown_at__lte=now))
    recorded = Q(kind__in=[Race.Kind.GHOST, Race.Kind.BOT, Race.Kind.CHALLENGE])
    return _advance(races.filter(by_itself | recorded | Q(deadline__lte=now)))


@periodic_job(every=60)
def close_abandoned_lobbies() -> bool:
    return _advance(Race.objects.lobbies().filter(kind=Race.Kind.PRIVATE))


def _advance(races: RaceQuerySet) -> bool:
    """All of them, so there is never more to come back for at once."""
    ids = iter(races.values_list("pk", flat=True))
    while batch := list(islice(ids, _BATCH)):
        advance_races(batch)
    return False
