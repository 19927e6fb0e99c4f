"""Fills an empty site for `benchmarks.year`."""

import random
from datetime import timedelta
from itertools import accumulate

from django.db import transaction

from games.models import Entry
from infra import clock
from tests import factories
from tests.chores import work_off
from tests.daily.scenes import attempt

MODE = "spiderette-4"
MOVES = 150
_chance = random.Random(1)


def play(players, days):
    everyone, start = [factories.account() for _ in range(players)], clock.now()
    for day in range(days):
        with clock.stopped_at(start + timedelta(days=day)):
            for player in everyone:
                with transaction.atomic():
                    for game in (attempt(player, MODE), *(factories.game(player, MODE) for _ in range(2))):
                        factories.play(game, [game.deal.line[0], "resign"])
                        Entry.objects.bulk_create(_random_moves(game))
            work_off()


def _random_moves(game):
    times = accumulate(_chance.randrange(300, 6000) for _ in range(MOVES))
    for seq, at_ms in zip(range(3, MOVES + 1), times, strict=False):
        yield Entry(game=game, seq=seq, action="{}-{}".format(*_chance.sample(range(1, 8), 2)), at_ms=at_ms)
