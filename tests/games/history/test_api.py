"""`GET me/games/`."""

from base64 import b64encode

import pytest
from rest_framework.test import APIClient

from games.models import Game
from games.play.endings import mark_assisted, resign
from tests import factories
from tests.factories import ago

pytestmark = pytest.mark.django_db

LIST = "/api/v1/me/games/"


@pytest.fixture
def owner():
    return factories.account()


@pytest.fixture
def api(owner):
    client = APIClient()
    client.force_authenticate(owner)
    return client


def ids(response):
    return [game["id"] for game in response.json()["results"]]


def test_the_list_holds_ones_own_games_newest_first(api, owner):
    games = [factories.game(owner, starts_at=ago(days=days)) for days in (2, 1, 3)]
    factories.game()
    assert ids(api.get(LIST)) == [games[1].id, games[0].id, games[2].id]
    assert APIClient().get(LIST).status_code == 401


def test_a_listed_game_is_the_game_and_shows_no_more_cards(api, owner):
    game = factories.game(owner, "spiderette-4")
    wandering = ["deal", "restart", *game.deal.line[:12], "hint", "undo", "undo", game.deal.line[10]]
    resign(mark_assisted(factories.play(game, wandering)))
    (listed,) = api.get(LIST).json()["results"]
    alone = api.get(f"/api/v1/games/{game.id}/").json()
    assert {name: listed[name] for name in alone} == alone
    assert listed.keys() - alone.keys() == {"created_at", "ended_at", "known_deal"}


def test_a_race_that_is_counting_down_is_listed_without_its_cards(api, owner):
    factories.game(owner, kind="race", starts_at=factories.ahead(minutes=1))
    (listed,) = api.get(LIST).json()["results"]
    assert (listed["status"], listed["columns"]) == ("waiting", [])


def test_filters_combine_and_an_overdue_game_is_listed_as_lost(api, owner):
    won = factories.win(factories.game(owner, starts_at=ago(minutes=4)))
    resigned = resign(factories.game(owner, "spiderette-4", starts_at=ago(minutes=3)))
    overdue = factories.game(owner, kind="daily", starts_at=ago(minutes=2), deadline=ago(minutes=1))
    going = factories.game(owner)
    expected = {
        "outcome=unfinished": [going],
        "outcome=won": [won],
        "outcome=lost": [overdue, resigned],
        "outcome=resigned": [resigned],
        "outcome=expired": [overdue],
        "kind=daily": [overdue],
        "mode=spiderette-4": [resigned],
        "mode=spiderette-1&kind=practice&outcome=lost": [],
        "mode=&kind=&outcome=": [going, overdue, resigned, won],
    }
    for query, games in expected.items():
        assert ids(api.get(f"{LIST}?{query}")) == [game.id for game in games], query


def test_paging_gives_every_game_once_at_a_fixed_number_of_queries(api, owner, django_assert_num_queries):
    games = [factories.game(owner) for _ in range(45)]
    Game.objects.filter(pk__in=[game.id for game in games[15:30]]).update(created_at=games[20].created_at)
    listed, address = [], LIST
    while address:
        with django_assert_num_queries(3):
            response = api.get(address)
        listed += ids(response)
        address = response.json()["next"]
    assert sorted(listed) == sorted(game.id for game in games)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mode", "klondike"),
        ("kind", "\0"),
        ("outcome", "drawn"),
        ("cursor", "a"),
        *(
            ("cursor", b64encode(text).decode())
            for text in (b"p=soon", b"p=0001-01-01+00:00%2B14:00", b"o=x", b"p=%00")
        ),
    ],
)
def test_a_bad_parameter_is_refused_by_name(api, name, value):
    response = api.get(LIST, {name: value})
    assert (response.status_code, response.json()["code"]) == (400, "malformed")
    assert response.json()["message"].startswith(name)
