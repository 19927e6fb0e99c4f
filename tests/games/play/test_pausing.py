"""Pausing a practice game."""

from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command

from games.play.state import log_of
from infra import clock
from tests import factories


def test_paused_time_counts_nowhere(api):
    game = factories.game()
    program, path = api(game.player), f"/api/v1/games/{game.pk}/"
    with time_machine.travel(game.starts_at + timedelta(seconds=10), tick=False) as now:
        paused = program.post(f"{path}pause/").json()
        assert (paused["paused"], paused["elapsed_ms"]) == (True, 10_000)
        now.shift(timedelta(minutes=30))
        assert program.post(f"{path}pause/").json()["elapsed_ms"] == 10_000
        now.shift(timedelta(minutes=30))
        for _ in range(2):
            resumed = program.post(f"{path}resume/").json()
            assert (resumed["paused"], resumed["elapsed_ms"]) == (False, 10_000)
        now.shift(timedelta(seconds=5))
        game.refresh_from_db()
        assert clock.now() - game.starts_at == timedelta(seconds=15)


@pytest.mark.parametrize("kind", ["daily", "race", "tournament"])
def test_a_ranked_game_never_pauses(api, kind):
    game = factories.game(kind=kind, deadline=factories.ahead(minutes=5))
    answer = api(game.player).post(f"/api/v1/games/{game.pk}/pause/")
    assert (answer.status_code, answer.json()["code"]) == (403, "practice_only")


def test_a_finished_game_cannot_be_paused(api):
    game = factories.win(factories.game())
    assert api(game.player).post(f"/api/v1/games/{game.pk}/pause/").json()["code"] == "game_over"


def test_a_paused_table_shows_no_card_takes_no_move_and_comes_back_whole(server, connect):
    game = factories.game()
    program, line = connect(server, game.player), game.deal.line
    table = program.table(game.pk)
    columns = table.play(line[:3])["columns"]

    program.post(f"games/{game.pk}/pause/")
    assert table.until(lambda frame: frame.get("paused"))["columns"] == []
    assert table.act(line[3])["code"] == "paused"
    assert program.table(game.pk).state["columns"] == []
    assert not any(f'"{card}"' in program.get(f"games/{game.pk}/").text for card in game.deal.start.mode.deck)

    program.post(f"games/{game.pk}/resume/")
    assert table.until(lambda frame: frame.get("paused") is False)["columns"] == columns
    assert table.play(line[3:])["status"] == "won"
    assert [entry.action for entry in log_of(game)] == list(line)
    call_command("audit")
