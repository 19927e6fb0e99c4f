"""Real servers: requests that land in the same instant on two of them, and one that is killed."""

from functools import partial

import pytest

from games.models import Deal, Game
from races.actions.quick_match import queue
from races.models import Race, RatingChange
from tests import factories
from tests.factories import account, guest
from tests.processes import Server, eventually, shared_database_url
from tests.races.scenes import MODE, age, finished, game_of, lobby, racing, seen
from tests.threads import at_once


@pytest.fixture(scope="module")
def _second_server(django_db_setup):
    server = Server("--no-worker", "--no-migrate", DATABASE_URL=shared_database_url())
    yield server
    server.stop()


@pytest.fixture
def spread(server, _second_server, connect):
    """Each player's program, taking the two servers in turn."""
    servers = server, _second_server
    return lambda players: [connect(servers[index % 2], player) for index, player in enumerate(players)]


def test_twelve_simultaneous_joins_seat_exactly_eight(spread):
    race = lobby(guest())
    clients = spread(guest() for _ in range(12))
    answers = at_once(*(partial(client.post, f"races/{race.pk}/join/") for client in clients))
    assert sorted(answer.json().get("code") == "race_full" for answer in answers) == [False] * 7 + [True] * 5
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [409] * 5
    assert sorted(race.seats.values_list("number", flat=True)) == list(range(1, 9))


def test_seekers_in_the_same_instant_on_different_servers_meet(spread):
    for mode in ("spiderette-1", "spiderette-2", "spiderette-4"):
        clients = spread([guest(), guest()])
        answers = at_once(*(partial(client.post, "races/quick/", mode=mode) for client in clients))
        assert {answer.json()["id"] for answer in answers} == {queue().get(mode=mode).pk}


def test_closing_the_tab_leaves_the_queue(spread):
    ann, bob = spread([guest(), account("bob")])
    path = f"races/{ann.post('races/quick/', mode=MODE).json()['id']}/"
    bob.post("races/quick/", mode=MODE)
    tab, watching = ann.socket(path), bob.socket(path)
    watching.until(lambda race: all(standing["connected"] for standing in race["standings"]))
    tab.close()
    race = watching.until(lambda race: len(race["standings"]) == 1)
    assert (race["standings"][0]["player"], race["countdown_in_ms"]) == ("bob", None)


def test_a_player_is_present_until_their_last_tab_on_any_server_closes(spread):
    ann, bob = account(), account()
    path = f"races/{racing(ann, bob).pk}/"
    here, there, watching = (client.socket(path) for client in spread([ann, ann, bob]))
    for socket in (here, there, watching):
        socket.until(lambda race: race["standings"][0]["connected"])
    here.close()
    ann.seats.update(present_until=factories.ago(seconds=1))
    eventually(lambda: ann.seats.get().present_until > factories.ahead(seconds=5))
    there.close()
    eventually(lambda: ann.seats.get().present_until < factories.ahead(seconds=2), seconds=12)
    watching.until(lambda race: not race["standings"][0]["connected"])


def test_two_wins_in_the_same_instant_are_ordered_once_and_for_all(spread):
    players = [account(), account()]
    race = racing(*players, rated=True)
    line, clients = race.deal.line, spread(players)
    games = [factories.play(game_of(race, player), line[:-1], ms_each=0) for player in players]
    tables = [client.table(game.pk) for client, game in zip(clients, games, strict=True)]
    wins = at_once(*(partial(table.act, line[-1]) for table in tables))
    assert [win["status"] for win in wins] == ["won", "won"]

    ranks = [1 + sum(other["elapsed_ms"] < win["elapsed_ms"] for other in wins) for win in wins]
    assert list(race.seats.order_by("number").values_list("rank", flat=True)) == ranks
    told = [client.get(f"races/{race.pk}/").json() for client in clients]
    assert told[0]["standings"] == told[1]["standings"]
    assert [
        (each["seat"], each["rank"]) for each in sorted(told[0]["standings"], key=lambda each: each["seat"])
    ] == [
        (1, ranks[0]),
        (2, ranks[1]),
    ]
    assert [player.ratings.get().races for player in players] == [1, 1]


def test_many_readers_end_an_overdue_race_once(spread):
    players = [account() for _ in range(4)]
    race = racing(*players, rated=True)
    factories.play(game_of(race, players[0]), race.deal.line[:9], ms_each=1)
    clients = spread(players * 2)
    age(race, minutes=15)
    answers = at_once(*(partial(client.get, f"races/{race.pk}/") for client in clients))
    assert {answer.json()["phase"] for answer in answers} == {"finished"}
    assert RatingChange.objects.count() == 4


def test_simultaneous_rematch_clicks_make_one_room_and_one_deal(spread):
    players = [account() for _ in range(4)]
    race, clients = finished(*players), spread(players)
    factories.stock(copies=3)
    answers = at_once(*(partial(client.post, f"races/{race.pk}/rematch/") for client in clients * 2))
    following = Race.objects.exclude(pk=race.pk).get()
    assert {answer.json()["id"] for answer in answers} == {following.pk}
    starts = at_once(*[partial(clients[0].post, f"races/{following.pk}/start/")] * 3)
    assert [len(answer.json()["standings"]) for answer in starts] == [4] * 3
    assert (
        Deal.objects.filter(claimed_at=None).count(),
        Game.objects.filter(competition=following.pk).count(),
    ) == (
        2,
        4,
    )


def test_a_race_ends_correctly_after_kills_in_its_countdown_and_in_mid_play(start_server, connect):
    line, server = factories.stock().line, start_server()
    players = [account("ann"), account("bob")]
    race, (ann, bob) = lobby(*players, rated=True), (connect(server, player) for player in players)
    path = f"races/{race.pk}/"
    bob.socket(path).until(lambda race: race["standings"][1]["connected"])
    assert ann.post(path + "start/").json()["phase"] == "countdown"
    server.kill()
    server.start()

    game_id = ann.get(path).json()["game"]
    table = ann.table(game_id)
    if table.state["status"] == "waiting":
        table.until(lambda state: state["status"] == "playing")
    table.play(line[:20])
    server.kill()
    server.start()

    assert ann.table(game_id).play(line[20:])["status"] == "won"
    age(race, seconds=20)
    assert not seen(race).standings[1].connected
    watching = connect(server).socket(path)
    assert watching.receive()["closing"]
    age(race, minutes=3)
    result = watching.until(lambda race: race["phase"] == "finished")["standings"]
    assert [(each["player"], each["status"], each["rating_change"] > 0) for each in result] == [
        ("ann", "won", True),
        ("bob", "expired", False),
    ]
    assert result[0]["moves"] == len(line)
