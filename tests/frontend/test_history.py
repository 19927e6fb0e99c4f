"""The history, replay and proof pages, as the server sends them."""

import re

import pytest

from games.play.endings import resign, seal_until
from tests import factories
from tests.factories import ahead

pytestmark = pytest.mark.django_db


def listed(response):
    return re.findall(r'<tr data-game="(\w+)"', response.text)


def test_the_history_pages_through_a_filter_at_a_fixed_number_of_queries(client, django_assert_num_queries):
    player = factories.account()
    games = [resign(factories.game(player)) for _ in range(23)]
    factories.game(player)
    resign(factories.game())
    client.force_login(player)
    client.get("/history/")
    with django_assert_num_queries(4):
        first = client.get("/history/?outcome=lost")
    with django_assert_num_queries(4):
        second = client.get(first.context["older"])
    assert listed(first) + listed(second) == [game.id for game in reversed(games)]
    assert second.context["older"] is None
    assert listed(client.get(second.context["newer"])) == listed(first)


def test_a_visitor_has_an_empty_history_and_a_bad_filter_is_named(client):
    factories.game()
    assert "No games yet" in client.get("/history/").text
    assert client.get("/history/export.csv").url == "/history/"
    response = client.get("/history/?mode=klondike")
    assert (response.status_code, "is not a mode" in response.text) == (400, True)


@pytest.mark.parametrize("page", ["replay", "review", "proof"])
def test_a_sealed_game_says_when_it_opens_and_holds_no_card(client, page):
    going = factories.game(mode="spiderette-4")
    daily = factories.win(factories.game(mode="spiderette-4", kind="daily"))
    seal_until(daily.deal, ahead(hours=3))
    for game, when in ((going, "as soon as it ends"), (daily, daily.deal.sealed_until.isoformat())):
        for reader in (game.player, factories.account()):
            client.force_login(reader)
            response = client.get(f"/games/{game.id}/{page}/")
            assert (response.status_code, when in response.text) == (403, True)
            assert game.deal.salt not in response.text
            assert "application/json" not in response.text


@pytest.mark.parametrize(("page", "queries"), [("replay", 2), ("proof", 2), ("review", 3)])
def test_an_unsealed_game_opens_to_anyone_with_the_link(client, page, queries, django_assert_num_queries):
    game = factories.win(factories.game())
    with django_assert_num_queries(queries):
        response = client.get(f"/games/{game.id}/{page}/")
    assert f'data-deal-of="{game.id}"' in response.text
    assert client.get(f"/games/nothing/{page}/").status_code == 404
