"""A player's own games, newest first."""

from enum import StrEnum

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.engine import Status
from games.models import Game
from games.play.endings import expire_if_overdue
from infra import clock


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    """Resigned or expired."""
    RESIGNED = "resigned"
    EXPIRED = "expired"
    UNFINISHED = "unfinished"


WON = Q(status=Status.WON.value)

_OUTCOMES: dict[str, Q] = {
    Outcome.WON: WON,
    Outcome.LOST: Q(status__in=[Status.RESIGNED.value, Status.EXPIRED.value]),
    Outcome.RESIGNED: Q(status=Status.RESIGNED.value),
    Outcome.EXPIRED: Q(status=Status.EXPIRED.value),
    Outcome.UNFINISHED: Q(ended_at=None),
}


def games_of(player: Player, *, mode: str = "", kind: str = "", outcome: str = "") -> QuerySet[Game]:
    """An empty filter matches everything. Overdue games are ended first, so that they are listed rightly."""
    games = Game.objects.filter(player=player)
    for game in games.overdue():
        expire_if_overdue(game)
    if mode:
        games = games.filter(mode=mode)
    if kind:
        games = games.filter(kind=kind)
    if outcome:
        games = games.filter(_OUTCOMES[outcome])
    return games.select_related("deal")


def sealed_games_of(player: Player) -> QuerySet[Game]:
    """The games whose cards may not leave the server yet."""
    return games_of(player).filter(Q(ended_at=None) | Q(deal__sealed_until__gt=clock.now()))
