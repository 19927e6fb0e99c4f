"""The quiet ending: once somebody is done, a competition does not wait long for players who have gone.

A player whose connection is down cannot see the warning, and is waited for longer. Web processes therefore
record which idle players are connected.

Time in which the site was down does not count. Web processes also record that they are up, and the
count starts again after any gap in that record.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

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


class Quiet(NamedTuple):
    """When the players who are left are warned, and when their games end, unless somebody acts."""

    warning_at: datetime | None = None
    ends_at: datetime | None = None
    """Set from the warning on."""

    def is_over(self, now: datetime) -> bool:
        return self.ends_at is not None and self.ends_at <= now


def quiet_of(games: GameQuerySet, last_action: datetime, still_here_at: datetime | None) -> Quiet:
    """Works out the quiet ending of games that began together, once one of them has ended.

    The short wait applies only if everyone who is still playing has been connected since the warning began.
    """
    now, since = clock.now(), max(last_action, still_here_at or last_action)
    if since + WARN_AFTER <= now:
        since = max(since, up_since(now))
    warning_at, short_wait = since + WARN_AFTER, since + END_AFTER
    if now < warning_at:
        return Quiet(warning_at)
    unwarned = games.unfinished().exclude(
        connected_since__lte=warning_at, connected_until__gt=min(now, short_wait)
    )
    return Quiet(warning_at, since + END_AFTER_WHILE_OFFLINE if unwarned.exists() else short_wait)


@transaction.atomic
def record_connected(game_ids: Collection[str]) -> None:
    """Records that these games' players are connected. Call it every `BEAT_SECONDS`."""
    now = clock.now()
    # Locked games are skipped, so this cannot deadlock. The next call records them.
    free = Game.objects.filter(pk__in=game_ids).select_for_update(skip_locked=True, no_key=True)
    Game.objects.filter(pk__in=free.values("pk")).update(
        connected_since=Case(When(connected_until__gte=now, then=F("connected_since")), default=Value(now)),
        connected_until=now + _LONGEST_GAP,
    )


def record_uptime(*, lobbies_open: bool = False) -> None:
    """Records that the site is up, if a competition is under way or awaited. Call it every `BEAT_SECONDS`."""
    kinds = [kind for kind, policy in policies().items() if policy.ends_quietly]
    if lobbies_open or Game.objects.unfinished().filter(kind__in=kinds).exists():
        now = clock.now()
        since = Case(When(until__lt=now - _LONGEST_GAP, then=Value(now)), default=F("since"))
        if not Uptime.objects.update(since=since, until=now):
            Uptime.objects.get_or_create(pk=1, defaults={"since": now, "until": now})


def up_since(now: datetime) -> datetime:
    """Returns since when the site has been up without a gap, or `now` if it is down."""
    return Uptime.objects.filter(until__gte=now - _LONGEST_GAP).values_list("since", flat=True).first() or now
