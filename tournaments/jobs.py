"""Advances the tournaments that nobody may be watching."""

from django.db.models import Q

from infra import clock
from infra.jobs import periodic_job
from infra.quarantine import Quarantine
from tournaments.actions.overdue import advance
from tournaments.actions.repeats import create_site_tournaments
from tournaments.models import WAITS_AT_MOST, Tournament
from tournaments.news import announce_start, starting_soon

_advancing = Quarantine[str]("Advancing tournament")
_announcing = Quarantine[str]("Announcing tournament")


@periodic_job(every=3)
def advance_tournaments() -> bool:
    now = clock.now()
    to_begin = Q(began_at=None) & (
        Q(starts_at__lte=now) | Q(starts_at=None, created_at__lte=now - WAITS_AT_MOST)
    )
    under_way = Q(began_at__isnull=False) & (Q(closes_at=None) | Q(closes_at__lte=now))
    for tournament in Tournament.objects.unfinished().filter(to_begin | under_way):
        _advancing.attempt(tournament.pk, advance, tournament)
    return False


@periodic_job(every=10)
def announce_tournaments() -> bool:
    for tournament in starting_soon():
        _announcing.attempt(tournament.pk, announce_start, tournament)
    return False


@periodic_job(every=3600)
def maintain_calendar() -> bool:
    """Makes the site's own tournaments, if it has never had them."""
    create_site_tournaments()
    return False
