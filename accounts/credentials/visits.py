"""Records when players were last seen. It writes at most once a day, so most reads write nothing."""

from datetime import timedelta

from accounts.models import Player
from infra import clock

PRECISION = timedelta(days=1)


def note_visit(player: Player) -> bool:
    """Records a visit if the last one on record is a day old, and returns whether it did."""
    now = clock.now()
    if player.seen_at is None or now - player.seen_at < PRECISION:
        return False
    Player.objects.filter(pk=player.pk, seen_at__isnull=False).update(seen_at=now)
    return True
