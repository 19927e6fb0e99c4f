from games.models import Game
from tests import factories
from tests.daily.scenes import MODE, attempt, resigned


def test_a_program_signs_up_wins_the_daily_and_is_on_the_board_at_once(server, connect):
    factories.stock()
    anyone = connect(server)
    assert anyone.get(f"leaderboards/daily/today/{MODE}/").json()["results"] == []
    token = anyone.post("accounts/", username="ada", password="a long walk home").json()["token"]
    ada = connect(server, token=token)
    game = ada.post(f"daily/today/{MODE}/attempt/").json()
    assert ada.post(f"daily/today/{MODE}/attempt/").json()["id"] == game["id"]

    state = ada.table(game["id"]).play(Game.objects.get().deal.line)

    (standing,) = anyone.get(f"leaderboards/daily/today/{MODE}/").json()["results"]
    figures = ("status", "progress", "moves", "score", "elapsed_ms")
    assert [standing[name] for name in figures] == [state[name] for name in figures]
    assert (standing["rank"], standing["player"], standing["status"]) == (1, "ada", "won")


def test_the_boards_socket_tells_of_a_result_but_not_of_its_game(server, connect):
    resigned(factories.account("early"))
    late = factories.account("late")
    game = attempt(late)
    watcher = connect(server).socket(f"leaderboards/daily/today/{MODE}/")
    assert watcher.receive()["count"] == 1

    connect(server, late).table(game.pk).play(game.deal.line)

    frame = watcher.until(lambda message: message["count"] == 2)
    assert [(row["rank"], row["player"]) for row in frame["results"]] == [(1, "late"), (2, "early")]
    assert game.pk not in "".join(watcher.frames)


def test_the_boards_socket_names_a_bad_day(server, connect):
    watcher = connect(server).socket(f"leaderboards/daily/2026-02-30/{MODE}/")
    assert "is not a day" in watcher.receive()["message"]
    assert watcher.close_code() == 4404
