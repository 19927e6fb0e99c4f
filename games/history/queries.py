"""Finds a player's own games."""

from enum import StrEnum

from django.db.models import Q

from accounts.models import Player
from games.engine import Status
from games.models import Game, GameQuerySet


class OutcomeFilter(StrEnum):
    WON = "won"
    LOST = "lost"
    """Resigned or expired."""
    RESIGNED = "resigned"
    EXPIRED = "expired"
    UNFINISHED = "unfinished"


WON = Q(status=Status.WON.value)

_OUTCOMES: dict[str, Q] = {
    OutcomeFilter.WON: WON,
    OutcomeFilter.LOST: Q(status__in=[Status.RESIGNED.value, Status.EXPIRED.value]),
    OutcomeFilter.RESIGNED: Q(status=Status.RESIGNED.value),
    OutcomeFilter.EXPIRED: Q(status=Status.EXPIRED.value),
    OutcomeFilter.UNFINISHED: Q(ended_at=None),
}


def games_of(player: Player, *, mode: str = "", kind: str = "", outcome: str = "") -> GameQuerySet:
    """Returns the player's games that match the filters. An empty filter matches everything."""
    chosen = {name: value for name, value in (("mode", mode), ("kind", kind)) if value}
    return Game.objects.filter(_OUTCOMES.get(outcome, Q()), player=player, **chosen).select_related("deal")
