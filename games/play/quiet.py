"""The quiet ending: once somebody is done, a competition does not wait long for players who have gone.

A player whose connection is down cannot see the warning, and is waited for longer. Web processes therefore
record which idle players are connected.

Time in which the site was down does not count. Web processes also record that they are up, and the
count starts again after any gap in that record.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, F, Value, When

from games.models import Game, GameQuerySet, Uptime
from games.policies import policies
from infra import clock

WARN_AFTER = timedelta(seconds=60)
END_AFTER = timedelta(seconds=90)
END_AFTER_WHILE_OFFLINE = timedelta(minutes=3)
BEAT_SECONDS = 3
_LONGEST_GAP = timedelta(seconds=8)


def ends_at(games: GameQuerySet, quiet_since: datetime, now: datetime) -> datetime | None:
    """Returns when these games end unless somebody acts, or None before the warning is due.

    The short wait applies only if everyone who is still playing has been connected since the warning began.
    """
    warned_at, short_wait = quiet_since + WARN_AFTER, quiet_since + END_AFTER
    if now < warned_at:
        return None
    unwarned = games.unfinished().exclude(
        connected_since__lte=warned_at, connected_until__gt=min(now, short_wait)
    )
    return quiet_since + END_AFTER_WHILE_OFFLINE if unwarned.exists() else short_wait


@transaction.atomic
def record_connected(game_ids: Collection[str]) -> None:
    """Records that these games' players are connected. Call it every `BEAT_SECONDS`."""
    now = clock.now()
    # Never waiting for a row, this cannot deadlock. A game that is skipped is recorded by the next beat.
    free = Game.objects.filter(pk__in=game_ids).select_for_update(skip_locked=True, no_key=True)
    Game.objects.filter(pk__in=free.values("pk")).update(
        connected_since=Case(When(connected_until__gte=now, then=F("connected_since")), default=Value(now)),
        connected_until=now + _LONGEST_GAP,
    )


def record_uptime(*, lobbies_open: bool = False) -> None:
    """Call every `BEAT_SECONDS`. It writes nothing while no competition is being played or waited for."""
    kinds = [kind for kind, policy in policies().items() if policy.ends_quietly]
    if lobbies_open or Game.objects.unfinished().filter(kind__in=kinds).exists():
        now = clock.now()
        since = Case(When(until__lt=now - _LONGEST_GAP, then=Value(now)), default=F("since"))
        if not Uptime.objects.update(since=since, until=now):
            Uptime.objects.get_or_create(pk=1, defaults={"since": now, "until": now})


def up_since(now: datetime) -> datetime:
    """`now` itself while the site is down."""
    return Uptime.objects.filter(until__gte=now - _LONGEST_GAP).values_list("since", flat=True).first() or now
