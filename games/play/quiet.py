"""The quiet ending: once somebody is done, a competition does not wait long for players who have gone.

Time in which the site was down does not count. Web processes therefore record that they are up, and the
count starts again after any gap in that record.
"""

from datetime import datetime, timedelta

from django.db.models import Case, F, Value, When

from games.models import Game, Uptime
from infra import clock

WARN_AFTER = timedelta(seconds=60)
END_AFTER = timedelta(seconds=90)
BEAT_SECONDS = 3
_LONGEST_GAP = timedelta(seconds=8)


def record_uptime(*, lobbies_open: bool = False) -> None:
    """Call every `BEAT_SECONDS`. It writes nothing while no competition is being played or waited for."""
    if lobbies_open or Game.objects.unfinished().exclude(competition="").exists():
        now = clock.now()
        since = Case(When(until__lt=now - _LONGEST_GAP, then=Value(now)), default=F("since"))
        if not Uptime.objects.update(since=since, until=now):
            Uptime.objects.get_or_create(pk=1, defaults={"since": now, "until": now})


def up_since(now: datetime) -> datetime:
    """`now` itself while the site is down."""
    return Uptime.objects.filter(until__gte=now - _LONGEST_GAP).values_list("since", flat=True).first() or now
