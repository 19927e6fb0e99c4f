import hashlib
import json

import pytest
import time_machine
from rest_framework.test import APIClient

from games.deals.pool import add_to_pool, pool_depths
from games.difficulty import Difficulty
from games.engine import Play, parse_action, position_from_json
from games.models import Deal, Game
from games.play import practice
from games.play.endings import resign, seal_until
from tests import factories as make
from tests.known_answers import winnable

pytestmark = pytest.mark.django_db
POSITION, LINE = winnable("spiderette-4")


@pytest.fixture
def player():
    return make.account()


@pytest.fixture
def api(player):
    client = APIClient()
    client.force_authenticate(player)
    return client


def start(api, **body):
    return api.post("/api/v1/games/", body)


def test_a_practice_game_takes_its_deal_from_the_pool_once(api):
    make.stock("spiderette-2")
    game = start(api, mode=" Spiderette-2").json()
    assert (game["status"], game["stock"], game["score"], game["seq"]) == ("playing", 24, 500, 0)
    assert [column["hidden"] for column in game["columns"]] == list(range(7))
    waiting = start(api, mode="spiderette-2")
    assert (waiting.status_code, waiting["Retry-After"], waiting.json()["code"]) == (
        503,
        "1",
        "no_deal_ready",
    )


def test_practice_gives_the_difficulty_that_was_asked_for(api):
    make.stock(difficulty=Difficulty.EASY)
    make.stock(difficulty=Difficulty.HARD)
    assert start(api, mode="spiderette-1", difficulty="medium").status_code == 503
    assert start(api, mode="spiderette-1", difficulty="hard").json()["difficulty"] == "hard"


def test_a_line_that_does_not_win_keeps_its_deal_out_of_the_pool():
    with pytest.raises(ValueError, match="does not win"):
        add_to_pool(position_from_json(POSITION), list(map(parse_action, LINE[:-1])), Difficulty.EASY, 1)
    assert not Deal.objects.exists()


def test_the_proof_opens_when_the_game_ends_and_matches_the_commitment(api):
    make.stock()
    game = start(api, mode="spiderette-1").json()
    assert api.get(f"/api/v1/games/{game['id']}/proof/").status_code == 403
    api.post(f"/api/v1/games/{game['id']}/resign/")
    proof = APIClient().get(f"/api/v1/games/{game['id']}/proof/").json()
    position = proof["position"]
    cards = [card for column in position["columns"] for card in column["down"] + column["up"]] + position[
        "stock"
    ]
    assert hashlib.sha256(f"{proof['salt']}:{' '.join(cards)}".encode()).hexdigest() == game["commitment"]
    assert len(bytes.fromhex(proof["salt"])) >= 16
    assert Play.begin(position_from_json(position)).after_all(proof["line"]).status == "won"


@pytest.mark.parametrize(
    "position", [POSITION, "\ufeff" + json.dumps({"position": POSITION}, indent=2).lower()]
)
def test_ones_own_position_is_played_as_given_and_sets_no_best(api, position):
    game = start(api, position=position).json()
    assert [column["up"] for column in game["columns"]] == [column["up"] for column in POSITION["columns"]]
    assert Game.objects.get().known_deal
    assert not any(pool_depths().values())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, 'Give a "mode"'),
        ({"mode": "klondike"}, "'klondike' is not a mode"),
        ({"position": POSITION | {"stock": POSITION["stock"][1:]}}, "stock holds 23"),
        ({"position": POSITION | {"stock": [*POSITION["stock"][:-1], POSITION["stock"][0]]}}, "too many"),
        ({"position": POSITION | {"columns": [{}] * 7, "stock": []}}, "already won"),
        ({"position": "{"}, "not JSON"),
        (POSITION, 'under "position"'),
        ({"mode": "spider-1", "seq": 3}, '"seq" goes with "deal_of"'),
        ({"position": POSITION, "deal_of": "abc"}, "not both"),
        ({"position": [[[[[[[[[]]]]]]]]]}, "nested"),
    ],
)
def test_a_bad_request_names_its_cause_and_stores_nothing(api, body, cause):
    answer = start(api, **body)
    assert answer.status_code == 400
    assert answer.json().keys() == {"code", "message"}
    assert cause in answer.json()["message"]
    assert not Deal.objects.exists()


def test_practising_a_daily_that_one_has_finished_does_not_unseal_it(api, player):
    daily = make.game(player, kind="daily")
    seal_until(daily.deal, make.ahead(hours=1))
    assert start(api, deal_of=daily.pk).status_code == 403
    resign(daily)
    assert start(api, deal_of=daily.pk, seq=0).status_code == 403
    again = start(api, deal_of=daily.pk).json()
    assert api.post(f"/api/v1/games/{again['id']}/resign/").json()["par"] is None
    assert api.get(f"/api/v1/games/{again['id']}/proof/").status_code == 403
    api.force_authenticate(make.account())
    assert start(api, deal_of=again["id"]).status_code == 403
    with time_machine.travel(make.ahead(hours=1)):
        assert start(api, deal_of=again["id"]).status_code == 201


def test_playing_on_starts_from_the_table_after_that_entry(api):
    game = make.game()
    resign(make.play(game, game.deal.line[:9]))
    expected = Play.begin(game.deal.start).after_all(game.deal.line[:5]).position
    columns = start(api, deal_of=game.pk, seq=5).json()["columns"]
    assert [tuple(column["up"]) for column in columns] == [column.up for column in expected.columns]
    assert "10 entries" in start(api, deal_of=game.pk, seq=11).json()["message"]


def test_reading_an_overdue_game_ends_it_at_its_deadline(api, player):
    game = make.game(player, starts_at=make.ago(minutes=20), deadline=make.ago(minutes=5))
    answer = api.get(f"/api/v1/games/{game.pk}/").json()
    assert (answer["status"], answer["seq"], round(answer["elapsed_ms"], -3)) == ("expired", 1, 15 * 60_000)


def test_too_many_unfinished_games_are_refused_without_spending_a_deal(api, rate_limits, monkeypatch):
    monkeypatch.setattr(practice, "MOST_UNFINISHED", 2)
    make.stock(copies=3)
    first, _, third = (start(api, mode="spiderette-1") for _ in range(3))
    assert (third.status_code, third.json()["code"]) == (429, "too_many_games")
    api.post(f"/api/v1/games/{first.json()['id']}/resign/")
    assert start(api, mode="spiderette-1").status_code == 201
