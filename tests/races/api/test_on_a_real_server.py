"""Races as a program meets them, on a real server."""

import re

from games.models import Game
from races.models import Race
from tests import factories
from tests.processes import eventually
from tests.races.scenes import MODE, age, lobby


def test_two_programs_race_to_a_win_while_a_stranger_sees_only_figures(server, connect):
    line = factories.stock().line
    ann, bob, stranger = (
        connect(server, factories.guest()),
        connect(server, factories.guest()),
        connect(server),
    )
    race = ann.post("races/", mode=MODE).json()
    path = f"races/{race['id']}/"
    assert (race["phase"], race["game"], len(race["standings"])) == ("lobby", None, 1)
    assert ann.post(path + "start/").json()["code"] == "too_few_players"
    watching = stranger.socket(path)
    assert len(bob.post(path + "join/").json()["standings"]) == 2
    assert len(bob.post(path + "join/").json()["standings"]) == 2
    assert bob.post(path + "start/").status_code == 403

    race = ann.post(path + "start/").json()
    assert race["phase"] == "countdown"
    assert ann.post(path + "start/").json()["game"] == race["game"]
    age(Race.objects.get(), minutes=-1)
    waiting = ann.get(f"games/{race['game']}/").json()
    assert (waiting["status"], waiting["columns"]) == ("waiting", [])
    age(Race.objects.get(), seconds=64)
    tables = ann.table(race["game"]), bob.table(bob.get(path).json()["game"])
    assert tables[0].state["columns"] == tables[1].state["columns"]
    assert tables[0].act("hint")["code"] == "hints_off"

    tables[0].play(line)
    closing = watching.until(lambda race: race["closing"])
    assert [standing["status"] for standing in closing["standings"]] == ["won", "playing"]
    assert closing["remaining_ms"] <= 180_000
    assert ann.get(f"games/{race['game']}/proof/").status_code == 403
    said = " ".join([*watching.frames, stranger.get(path).text])
    assert not re.search(r'"[A2-9TJQK][SHDC]"|"\d+-\d+(x\d+)?"', said)
    assert not any(table.state["id"] in said for table in tables)

    tables[1].act("resign")
    result = watching.until(lambda race: race["phase"] == "finished")
    assert [(each["rank"], each["game"]) for each in result["standings"]] == [
        (1, tables[0].state["id"]),
        (2, tables[1].state["id"]),
    ]
    assert result == {"type": "race", **stranger.get(path).json()}
    assert stranger.get(f"games/{race['game']}/proof/").status_code == 200
    tables[0].until(lambda state: not state["sealed"])


def test_two_seekers_who_only_poll_meet_and_start(server, connect):
    factories.stock()
    ann, bob = connect(server, factories.guest()), connect(server, factories.guest())
    first = ann.post("races/quick/", mode=MODE).json()
    age(Race.objects.get(), minutes=3)
    second = bob.post("races/quick/", mode=MODE).json()
    assert first["id"] == second["id"]
    age(Race.objects.get(), seconds=4)
    game = eventually(lambda: ann.get(f"races/{first['id']}/").json()["game"], every=0.3)
    assert Game.objects.get(pk=game).deal.games.count() == 2


def test_the_sockets_of_a_closed_lobby_are_told(server, connect):
    ann = factories.account()
    path = f"races/{lobby(ann).pk}/"
    watching = connect(server).socket(path)
    watching.receive()
    assert connect(server, ann).post(path + "leave/").status_code == 204
    assert watching.close_code() == 4404
    assert connect(server).get(path).status_code == 404
