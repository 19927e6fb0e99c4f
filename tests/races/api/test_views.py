import pytest
from rest_framework.test import APIClient

from races.actions.quick_match import seek
from races.models import Race
from tests import factories
from tests.factories import account
from tests.races.scenes import MODE, finished, lobby, racing

pytestmark = pytest.mark.django_db


@pytest.fixture
def api():
    client = APIClient()
    client.force_authenticate(account("ann"))
    return client


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("races/", {}, "mode"),
        ("races/", {"mode": "klondike"}, "is not a mode"),
        ("races/", {"mode": MODE, "time_limit": 10**12}, "time_limit"),
        ("races/", {"mode": MODE, "rated": "perhaps"}, "rated"),
        ("races/quick/", {"mode": [MODE]}, "is not a mode"),
        ("races/ghost/", {"mode": MODE, "pace": "warp"}, "pace"),
        ("races/join/", {"code": "A\0"}, "code"),
        ("races/challenges/", {"game": "../"}, "game"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(api, path, body, cause):
    answer = api.post(f"/api/v1/{path}", body)
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed")
    assert cause in answer.json()["message"]
    assert not Race.objects.exists()


@pytest.mark.parametrize("deed", ["join", "leave", "ready", "remove", "start", "rematch"])
def test_deeds_need_a_player_and_a_race(api, deed):
    race = lobby(account())
    assert APIClient().post(f"/api/v1/races/{race.pk}/{deed}/").status_code == 401
    assert api.post(f"/api/v1/races/nowhere/{deed}/", {"player": "ann"}).status_code == 404


def test_a_room_is_joined_by_its_code(api, client):
    race = lobby(account())
    assert api.post("/api/v1/races/join/", {"code": race.code.lower()}).json()["you"] == 2
    assert client.get("/races/join/", {"code": race.code}).url == race.get_absolute_url()
    assert race.code in client.get(race.get_absolute_url()).text


def test_only_public_races_in_progress_are_listed(client):
    def listed(path):
        return {race["id"] for race in client.get(f"/api/v1/{path}").json()["results"]}

    racing(account(), account()), finished(account(), account(), public=True)
    running, open_room = racing(account(), account(), public=True), lobby(account(), public=True)
    waiting = seek(account(), MODE)
    assert (listed("races/"), listed("races/quick/")) == ({running.pk, open_room.pk}, {waiting.pk})


def test_a_bot_race_waits_for_a_deal_and_leaves_nothing_behind(api):
    answer = api.post("/api/v1/races/ghost/", {"mode": MODE})
    assert (answer.status_code, answer["Retry-After"], Race.objects.count()) == (503, "1", 0)


def test_a_challenge_is_made_and_accepted_over_the_api(api):
    game = factories.win(factories.game())
    link = api.post("/api/v1/races/challenges/", {"game": game.pk}).json()
    assert link["url"].endswith(f"/races/challenges/{link['id']}/")
    race = api.post(f"/api/v1/races/challenges/{link['id']}/accept/").json()
    assert (race["kind"], race["phase"]) == ("challenge", "countdown")
