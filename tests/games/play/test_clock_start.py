"""With `?cards=socket`, a solo game's clock waits until its cards are first sent."""

from datetime import timedelta

import pytest

from games.models import Game
from games.play.endings import expire_if_overdue
from infra import clock
from spiderette_site.audit import faults
from tests import factories
from tests.tournaments import scenes as tournaments

ATTEMPT = "daily/today/spiderette-1/attempt/"


def start(client, path="games/"):
    factories.stock()
    return client.post(f"/api/v1/{path}?cards=socket", {"mode": "spiderette-1"}).json()


def wait(**span):
    """As if the games had been made that long ago."""
    for game in Game.objects.all():
        game.created_at = game.starts_at = game.starts_at - timedelta(**span)
        game.save()


@pytest.mark.parametrize("path", ["games/", ATTEMPT])
def test_nothing_shows_a_card_or_runs_the_clock_before_the_socket(server, connect, api, visit, path):
    player = factories.account()
    made = start(api(player), path)
    wait(seconds=30)
    game = Game.objects.get(pk=made["id"])
    assert (made["status"], made["columns"], made["starts_in_ms"]) == ("waiting", [], None)
    pages = ("/", game.get_absolute_url(), "/history/", "/api/v1/me/games/", "/api/v1/daily/today/")
    shown = "".join(visit(player).get(page).text for page in pages)
    assert not [card for card in game.deal.start.cards() if f'"{card}"' in shown]

    before = clock.now()
    table = connect(server, player).table(game.pk)
    game.refresh_from_db()
    assert (table.state["status"], len(table.state["columns"])) == ("playing", 7)
    assert before <= game.starts_at
    connect(server, player).table(game.pk)
    assert Game.objects.get(pk=game.pk).starts_at == game.starts_at
    assert table.play(game.deal.line)["status"] == "won"
    assert not list(faults())


@pytest.mark.parametrize("route", ["GET games/{}/", "POST games/{}/resume/", f"POST {ATTEMPT}"])
def test_a_route_that_answers_with_the_table_starts_the_clock(api, route):
    client = api(factories.account())
    game_id = start(client, ATTEMPT if ATTEMPT in route else "games/")["id"]
    wait(seconds=30)
    before, (method, path) = clock.now(), route.format(game_id).split()
    assert client.generic(method, f"/api/v1/{path}").json()["columns"]
    assert Game.objects.filter(shown=True, starts_at__gte=before).count() == 1


def test_a_game_that_was_never_opened_takes_no_question_but_can_be_resigned_or_expire(api):
    client = api(factories.account())
    resigned, forgotten = start(client)["id"], start(client)["id"]
    asked = client.post(f"/api/v1/games/{resigned}/assist/", {"question": "can_win"})
    assert asked.json()["code"] == "not_started"
    wait(hours=1)
    assert client.post(f"/api/v1/games/{resigned}/resign/").json()["elapsed_ms"] == 0
    Game.objects.filter(pk=forgotten).update(deadline=factories.ago(seconds=1))
    assert expire_if_overdue(Game.objects.get(pk=forgotten)).status == "expired"
    assert not list(faults())


def test_a_round_of_an_open_tournament_keeps_its_whole_time_limit(api):
    ann, bob = tournaments.players("ann", "bob")
    cup = tournaments.begun(ann, bob, format="open")
    game_id = start(api(ann), f"tournaments/{cup.pk}/rounds/1/attempt/")["id"]
    wait(seconds=30)
    Game.objects.update(deadline=factories.ahead(seconds=cup.round_seconds - 30))
    api(ann).get(f"/api/v1/games/{game_id}/")
    game = Game.objects.get(pk=game_id)
    assert game.deadline - game.starts_at == timedelta(seconds=cup.round_seconds)


def test_another_word_is_refused_and_uses_no_deal(api):
    factories.stock()
    answer = api(factories.account()).post("/api/v1/games/?cards=later", {"mode": "spiderette-1"})
    assert (answer.status_code, answer.json()["message"]) == (400, "cards: Give “now” or “socket”.")
    assert not Game.objects.exists()
