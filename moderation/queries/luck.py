"""Finds the ranked games whose luck is still to be measured."""

from datetime import timedelta

from games.models import UNMEASURED, Game, GameQuerySet
from infra import clock

_WITHIN = timedelta(days=30)
"""Older games, as after an upgrade, are left unmeasured."""


def unmeasured_games() -> GameQuerySet:
    return Game.objects.ranked().filter(UNMEASURED, ended_at__gt=clock.now() - _WITHIN)
