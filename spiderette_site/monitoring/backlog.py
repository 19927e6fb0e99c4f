"""Whether the workers keep up: metrics of the whole site, read from the database at each scrape."""

from collections.abc import Iterator
from contextlib import suppress

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.deals.pool import pool_depths
from games.models import Game
from infra.database import DatabaseFault
from races.models import Rerating
from reviews.models import Assist, Review


class Backlog(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        # The process's own metrics are needed most while the database is down.
        with suppress(DatabaseFault):
            yield _gauge("spiderette_pool_deals", "Verified deals that are ready.", "mode", pool_depths())
            yield _gauge("spiderette_worker_queue", "Jobs that wait for a worker.", "job", _jobs())


def _jobs() -> dict[str, int]:
    return {
        "overdue_game": Game.objects.overdue().count(),
        "rerating": Rerating.objects.count(),
        "review": Review.objects.exclude(due_at=None).count(),
        "assist": Assist.objects.exclude(due_at=None).count(),
    }


def _gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
