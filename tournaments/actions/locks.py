"""Locks on tournaments. Their order is under Locks in docs/architecture.md."""

from collections.abc import Iterable

from django.db import transaction

from games.play.log import COMPETITIONS_TOPIC, lock_deals
from infra.prepared import Prepared
from infra.problems import not_found
from infra.realtime.notify import notify
from tournaments.models import Round, Tournament


@Prepared
def _locked(tournament_id: str) -> Iterable[Tournament]:
    return Tournament.objects.filter(pk=tournament_id).select_for_update(no_key=True)


def lock_tournament(tournament_id: str) -> Tournament:
    """Enough to join it or to begin a round. Whatever may end a game needs `lock_with_deals`."""
    tournament = _locked.first(tournament_id)
    if tournament is None:
        raise not_found("tournament")
    return tournament


def lock_with_deals(tournament_id: str) -> Tournament:
    """With the deals of the rounds that are under way, so that no game in them can end meanwhile."""
    running = Round.objects.filter(tournament=tournament_id, ended_at=None).values_list("deal", flat=True)
    while True:
        with transaction.atomic():
            deals = set(running.all())
            lock_deals(*deals)
            tournament = lock_tournament(tournament_id)
            if set(running.all()) <= deals:
                return tournament
            # A round began meanwhile. Rolling back frees the locks, to take them all in order.
            transaction.set_rollback(True)


def notify_viewers(*tournament_ids: str) -> None:
    notify(COMPETITIONS_TOPIC, *tournament_ids)
