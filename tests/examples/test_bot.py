import subprocess
import sys

import pytest

from accounts.credentials.tokens import issue_token
from games.models import Game
from tests.factories import account, stock
from tests.processes import ROOT, environment
from tests.tournaments import scenes


def run_bot(server, *args, **env):
    command = [sys.executable, ROOT / "examples/bot.py", server.url, *args]
    return subprocess.run(
        command, env=environment(no_proxy="*", **env), capture_output=True, text=True, timeout=120
    )


@pytest.mark.parametrize("mode", ["spiderette-1", "spider-4"])
def test_the_example_bot_plays_a_game_to_its_end_with_no_refusal(server, mode):
    stock(mode)
    done = run_bot(server, "--mode", mode, *["--daily"] * (mode == "spider-4"))
    assert (done.returncode, done.stderr[:20]) == (0, "Signed up as the bot")
    game = Game.objects.get()
    assert done.stdout.startswith(f"{game.status} after {game.moves} moves")
    assert (game.finished, game.player.declared_bot, game.moves > 20) == (True, True, True)


def test_the_example_bot_passes_on_the_servers_words(server):
    done = run_bot(server, "--mode", "klondike", SPIDERETTE_TOKEN=issue_token(account(), "Bot"))
    assert done.returncode == 1
    assert "klondike" in done.stderr


def test_the_example_bot_joins_a_tournament_by_its_code_and_plays_every_round(server):
    cup = scenes.begun(format="open", bots=True)
    done = run_bot(server, "--tournament", cup.code)
    assert done.returncode == 0, done.stderr
    assert [game.finished for game in cup.games()] == [True, True]
    assert done.stdout.endswith(f"Standings: {server.url}/tournaments/{cup.pk}/\n")


def test_the_example_bot_takes_a_live_rounds_game_from_the_socket(server):
    bot, rival = scenes.players("greedy", "rival")
    cup = scenes.begun(bot, rival, rounds=1)
    scenes.set_time_left(cup, -1)
    scenes.give_up(cup, rival, after=0)
    done = run_bot(server, "--tournament", cup.code, SPIDERETTE_TOKEN=issue_token(bot, "Bot"))
    assert (done.returncode, done.stderr) == (0, "")
    assert (scenes.seen(cup).phase, scenes.table(cup)[0][1]) == ("finished", "greedy")
