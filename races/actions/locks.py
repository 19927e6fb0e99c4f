"""Locks on races, queues and ratings. Their order is under Locks in docs/architecture.md."""

from collections.abc import Iterable

from games.models import Game
from games.play.log import lock_deals
from infra.prepared import Prepared
from infra.problems import not_found
from races.models import Race, Seat, Turnstile


def lock_name(name: str) -> None:
    """Waits for every other transaction that has locked this name."""
    Turnstile.objects.select_for_update().get_or_create(name=name)


@Prepared
def _locked_race(race_id: str) -> Iterable[Race]:
    return Race.objects.filter(pk=race_id, merged_into=None).select_for_update(no_key=True)


def lock_race(race_id: str) -> Race:
    """Enough for a lobby. Whatever may end a game needs `lock_started`."""
    if race := _locked_race.first(race_id):
        return race
    if merged_into := Race.objects.filter(pk=race_id).values_list("merged_into", flat=True).first():
        return lock_race(merged_into)
    raise not_found("race")


def lock_started(race_id: str) -> Race:
    """With its deal and its games, so that no action can be stored meanwhile."""
    lock_deals(Race.objects.values_list("deal", flat=True).get(pk=race_id))
    games = Game.objects.filter(pk__in=Seat.objects.filter(race=race_id).values("game"))
    list(games.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    return lock_race(race_id)
