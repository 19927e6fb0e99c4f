"""A real server whose system clock is set back, by libfaketime."""

import time
from datetime import timedelta
from pathlib import Path

import pytest

from games.models import ClockReading, Game
from tests import factories as make
from tests.processes import eventually

HOUR = timedelta(hours=1)


@pytest.fixture
def faked(start_server, tmp_path):
    """A server, and a function that sets its system clock to so many seconds from the real one."""
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    if library is None:
        pytest.skip("libfaketime is not installed.")
    setting = tmp_path / "faketime"

    def set_clock(seconds):
        (draft := tmp_path / "draft").write_text(f"{seconds:+}\n")
        draft.replace(setting)

    set_clock(0)
    server = start_server(
        LD_PRELOAD=library,
        FAKETIME_TIMESTAMP_FILE=setting,
        FAKETIME_NO_CACHE=1,
        FAKETIME_DONT_FAKE_MONOTONIC=1,
    )
    return server, set_clock


@pytest.mark.parametrize("while_stopped", [False, True])
def test_a_win_takes_as_long_as_it_really_did(faked, connect, while_stopped):
    server, set_clock = faked
    make.stock()
    player = connect(server, make.account())
    game = Game.objects.get(pk=player.post("daily/today/spiderette-1/attempt/").json()["id"])
    player.table(game.pk).play(game.deal.line[:1])
    began = time.monotonic()

    if while_stopped:
        server.kill()
    set_clock(-3600)
    if while_stopped:
        server.start()
    eventually(lambda: "The system clock was set back by 3600.0 s" in server.output)
    table = player.table(game.pk)
    table.play(game.deal.line[1:-1])
    really_passed = time.monotonic() - began
    table.play(game.deal.line[-1:])

    game.refresh_from_db()
    assert game.status == "won"
    assert really_passed * 1000 < game.elapsed_ms < 600_000


def test_an_idle_site_returns_to_the_system_clock_and_a_practice_game_keeps_its_time(faked, connect):
    server, set_clock = faked
    game = make.game(starts_at=make.ago(hours=2))
    set_clock(-3600)
    eventually(lambda: "follows the system clock again" in server.output)

    player = connect(server, game.player)
    assert timedelta(milliseconds=player.get(f"games/{game.pk}/").json()["elapsed_ms"]) // HOUR == 2
    eventually(lambda: ClockReading.objects.get().at < make.ago(minutes=50))

    set_clock(0)
    eventually(lambda: "jumped forward by 3600.0 s" in server.output)
