"""Nothing of a game reaches the opponent before their own has ended."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from django.db import transaction

from games.models import Game
from notifications.push import site_key
from puzzles import choosing
from tests import factories as make
from tests.access.routes import site_routes
from tests.clubs.scenes import club_of, people
from tests.daily.scenes import MODE, finish
from tests.duels.scenes import begin, call, challenge, refusal, seen, win

# PostgreSQL does not give a notification's id again after a rollback.
_CHANGES_BY_ITSELF = re.compile(r'(csrf-token" content|csrfmiddlewaretoken" value)="\w+"|"id":\d+,"kind"')


def everything_read_by(client, **names):
    """The answer of every page and route that can be asked with these names."""
    answers = {}
    for route, _ in site_routes():
        wanted = set(re.findall(r"<(\w+)>", route))
        if wanted <= names.keys() and not re.match(
            "admin/|accounts/|learn/|practice/|api/docs|api/v1/schema", route
        ):
            path = "/" + re.sub(r"<(\w+)>", lambda found: names[found[1]], route).removeprefix("/")
            response = client.get(path)
            if "xlsx" not in path:
                answers[route] = response.status_code, _CHANGES_BY_ITSELF.sub("", response.text)
    puzzles = {each: client.get(f"/api/v1/puzzles/?set={each}") for each in choosing.PuzzleSet}
    puzzles["offline"] = client.post("/api/v1/offline/stock/", {}, "application/json")
    for name, response in puzzles.items():
        assert response.status_code == 200
        answers[name] = 200, response.text
    return answers


def test_every_route_answers_the_opponent_alike_whether_the_first_game_was_won_or_lost(
    clock, visit, monkeypatch
):
    monkeypatch.setattr(choosing, "random", SimpleNamespace(Random=lambda: Random(1), choice=min))
    ada, bob = people("ada", "bob")
    club, duel, browser = club_of(ada, bob), challenge(ada, bob), visit(bob)
    make.win(make.game(ada), ms_each=5000)
    site_key()
    game = begin(duel, ada)
    names = {"duel_id": duel.pk, "game_id": game.pk, "club_id": club.pk, "name": "ada", "mode": MODE}

    def read_after(play):
        with transaction.atomic():
            play(Game.objects.get(pk=game.pk))
            answers = everything_read_by(browser, **names, day="today")
            own_profile = call(ada, "players/ada/", "get").json()
            transaction.set_rollback(True)
        return answers, own_profile["won"]

    after_win, wins = read_after(finish)
    after_loss, fewer_wins = read_after(lambda game: make.play(game, ["deal", "resign"]))

    assert (wins, fewer_wins) == (2, 1)
    assert len(after_win) > 60
    assert [route for route in after_win if after_win[route] != after_loss[route]] == []
    assert not any(game.deal.salt in text for _, text in after_win.values())
    assert not any(game.pk in text for route, (_, text) in after_win.items() if "<game_id>" not in route)


@pytest.mark.django_db
def test_the_first_to_finish_follows_the_other_but_cannot_study_the_deal():
    ada, bob = people("ada", "bob")
    duel = challenge(ada, bob)
    first = win(duel, ada)
    make.play(begin(duel, bob), ["deal"])

    hidden, followed = seen(duel, bob)["results"][0], seen(duel, ada)["results"][1]
    assert {name for name, value in hidden.items() if value is not None} == {
        "player",
        "display_name",
        "played",
    }
    assert (followed["moves"], followed["game"]) == (1, None)
    for player in (ada, bob):
        assert refusal(call(player, "games/", deal_of=first.pk)) == (403, "sealed")
        assert refusal(call(player, f"games/{first.pk}/review/rivals/")) == (403, "sealed")
        assert refusal(call(player, "races/challenges/", game=first.pk)) == (403, "sealed")


def test_the_opponent_cannot_open_the_games_socket(server, connect):
    ada, bob = people("ada", "bob")
    game = begin(challenge(ada, bob), ada)
    assert connect(server, bob).socket(f"ws/v1/games/{game.pk}/").receive()["type"] == "refused"
