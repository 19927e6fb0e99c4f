from datetime import timedelta
from itertools import product

import pytest

from games.models import Game
from games.play.endings import expire_if_overdue, resign, seal_until
from infra import clock
from tests import factories as make

pytestmark = pytest.mark.django_db

TICK = timedelta(microseconds=1)


def overdue():
    return make.game(starts_at=make.ago(hours=2), deadline=make.ago(hours=1))


STATES = {
    "playing": make.game,
    "overdue": overdue,
    "expired": lambda: expire_if_overdue(overdue()),
    "resigned": lambda: resign(make.game()),
    "won": lambda: make.win(make.game()),
}


def test_a_game_and_the_database_agree_on_whether_it_is_sealed():
    with clock.stopped_at(now := clock.now()):
        expected = {}
        for (state, start), until in product(STATES.items(), [None, now - TICK, now, now + TICK]):
            game = start()
            seal_until(game.deal, until)
            expected[game] = state in ("playing", "overdue") or until == now + TICK
        assert {game: game.sealed for game in Game.objects.all()} == expected
        assert set(Game.objects.sealed()) == {game for game, sealed in expected.items() if sealed}
        assert set(Game.objects.unsealed()) == {game for game, sealed in expected.items() if not sealed}
