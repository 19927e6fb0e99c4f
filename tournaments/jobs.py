"""Advances the tournaments that nobody may be watching."""

from django.db.models import Q

from infra import clock
from infra.jobs import BREATHER_SECONDS, periodic_job
from infra.quarantine import Quarantine
from tournaments.actions.overdue import advance
from tournaments.actions.repeats import create_site_tournaments
from tournaments.actions.rescoring import rescore_if_asked
from tournaments.models import WAITS_AT_MOST, Rescoring, Tournament

_advancing = Quarantine[str]("Advancing tournament")
_rescoring = Quarantine[str]("Rescoring tournament")


@periodic_job(every=1)
def advance_tournaments() -> bool:
    now = clock.now()
    to_begin = Q(began_at=None) & (
        Q(starts_at__lte=now) | Q(starts_at=None, created_at__lte=now - WAITS_AT_MOST)
    )
    under_way = Q(began_at__isnull=False) & (Q(closes_at=None) | Q(closes_at__lte=now))
    for tournament in Tournament.objects.unfinished().filter(to_begin | under_way):
        _advancing.attempt(tournament.pk, advance, tournament)
    return False


@periodic_job(every=2, between=BREATHER_SECONDS)
def rescore_tournaments() -> bool:
    asked = Rescoring.objects.exclude(tournament__in=_rescoring.held()).order_by("pk")
    if tournament_id := asked.values_list("tournament", flat=True).first():
        _rescoring.attempt(tournament_id, rescore_if_asked, tournament_id)
    return asked.exclude(tournament=tournament_id).exists() if tournament_id else False


@periodic_job(every=3600)
def maintain_calendar() -> bool:
    """Makes the site's own tournaments, if it has never had them."""
    create_site_tournaments()
    return False
