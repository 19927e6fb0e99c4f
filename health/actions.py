"""Records how background work went. If the database is down, only the caller's log line remains."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F

from health.models import Activity
from infra import clock
from infra.database import DatabaseFault

LONGEST_TEXT = 500


def record_success(name: str, result: str = "") -> None:
    _update(name, succeeded_at=clock.now(), result=result[:LONGEST_TEXT], failures=0)


def record_failure(name: str, error: str) -> None:
    _update(name, failed_at=clock.now(), error=error[:LONGEST_TEXT], failures=F("failures") + 1)


def _update(name: str, **fields: object) -> None:
    with suppress(DatabaseFault), transaction.atomic():
        Activity.objects.get_or_create(name=name)
        Activity.objects.filter(name=name).update(**fields)
