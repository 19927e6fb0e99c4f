"""Deletes the deals that nothing refers to any more, as when their only game was deleted."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from games.models import Deal
from infra import clock
from infra.database import unreferenced

KEPT_FOR = timedelta(days=1)
"""How long a claimed deal is kept at least. It counts as demand, and `audit` may name it as damaged."""
AT_A_TIME = 500


def prune_deals_after(last_id: int) -> int | None:
    """Prunes the next few deals by id. Returns the id to go on from, or `None` at the end."""
    ids = list(Deal.objects.filter(pk__gt=last_id).order_by("pk").values_list("pk", flat=True)[:AT_A_TIME])
    if not ids:
        return None
    now = clock.now()
    unused = Deal.objects.filter(
        Q(sealed_until=None) | Q(sealed_until__lte=now),
        *unreferenced(Deal),
        pk__range=(ids[0], ids[-1]),
        claimed_at__lt=now - KEPT_FOR,
    )
    if unused.exists():
        with transaction.atomic():
            unused.delete()
    return ids[-1]
