from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from games.models import Game
from games.play.quiet import record_connected, record_uptime
from tests.tournaments import scenes


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def wait(self, **span):
        self.traveller.shift(timedelta(**span))

    def go_to(self, moment):
        self.traveller.move_to(moment)

    def wait_with_the_site_up(self, seconds, offline=()):
        for _ in range(0, seconds, 5):
            record_uptime()
            record_connected([game.pk for game in Game.objects.exclude(player__in=offline)])
            self.wait(seconds=5)

    def wait_for_cards(self, tournament):
        """Through any break, and the countdown."""
        while (view := scenes.seen(tournament)).phase != "playing":
            assert view.starts_in_ms, view
            self.wait(milliseconds=view.starts_in_ms + 1)
        self.wait(seconds=2)


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)
