"""The metrics of the whole site, such as the worker's queue. Each scrape reads them from the database."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Count, Q
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from backlog.chores import waiting
from games.deals.pool import FAIR, pool_depths
from games.deals.waiting import open_requests
from games.models import Game
from infra.database import DatabaseFault
from reviews.models import Assist, Review
from tournaments.models import Entrant, Tournament


class Backlog(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        # The process's own metrics are needed most while the database is down.
        with suppress(DatabaseFault):
            yield _gauge("spiderette_pool_deals", "Verified deals that are ready.", "mode", pool_depths())
            yield _gauge(
                "spiderette_fair_deals", "Those that a competition may use.", "mode", pool_depths(FAIR)
            )
            yield _gauge("spiderette_worker_queue", "Jobs that wait for a worker.", "job", waiting_jobs())
            yield _gauge("spiderette_tournaments", "Tournaments that are not over.", "state", _tournaments())
            yield _gauge("spiderette_tournament_players", "Players who are in them.", "state", _entrants())


def waiting_jobs() -> dict[str, int]:
    return {
        "deal": len(open_requests()),
        "overdue_game": Game.objects.overdue().count(),
        **{chore: each.subjects for chore, each in waiting().items()},
        "review": Review.objects.exclude(due_at=None).count(),
        "assist": Assist.objects.exclude(due_at=None).count(),
    }


def _tournaments() -> dict[str, int]:
    unfinished = Tournament.objects.unfinished()
    return {"upcoming": unfinished.upcoming().count(), "under_way": unfinished.exclude(began_at=None).count()}


def _entrants() -> dict[str, int]:
    entrants = Entrant.objects.still_in().filter(tournament__in=Tournament.objects.unfinished())
    upcoming = Q(tournament__began_at=None)
    return entrants.aggregate(upcoming=Count("pk", filter=upcoming), under_way=Count("pk", filter=~upcoming))


def _gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
