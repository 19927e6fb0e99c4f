import json
import re

import pytest
from django.db import transaction

from games.engine import Play
from games.models import Entry, Game
from games.play.endings import mark_assisted, resign, seal_until
from infra import clock
from tests import factories as make
from tests.processes import eventually


@pytest.fixture
def game(server):
    return make.game()


@pytest.fixture
def table(server, connect, game):
    return connect(server, game.player).table(game.pk)


def logged(game):
    return list(Entry.objects.filter(game=game).order_by("seq").values_list("action", flat=True))


def test_an_action_is_stored_by_the_time_it_is_acknowledged(table, game):
    for number, action in enumerate(game.deal.line, start=1):
        assert table.act(action)["seq"] == number
        assert logged(game) == game.deal.line[:number]
    game.refresh_from_db()
    assert (table.state["status"], table.state["score"], table.state["par"]) == ("won", 846, 54)
    assert (game.status, game.score, game.elapsed_ms) == ("won", 846, table.state["elapsed_ms"])
    assert table.act("undo")["code"] == "game_over"


def test_actions_sent_without_waiting_are_each_answered_in_order(table, game):
    for seq, action in enumerate(game.deal.line, start=1):
        table.send({"type": "act", "seq": seq, "action": action})
    assert [table.receive()["seq"] for _ in game.deal.line] == list(range(1, 55))
    assert table.state["status"] == "won"


def test_a_resent_action_changes_nothing(table, game):
    table.play(game.deal.line[:3])
    table.send({"type": "act", "seq": 2, "action": f" {game.deal.line[1].upper()} "})
    assert table.receive()["seq"] == 3
    assert logged(game) == game.deal.line[:3]


@pytest.mark.parametrize("seq", [-1, 0, 1, 3, 2**70])
def test_a_wrong_number_is_out_of_step_and_followed_by_the_state(table, game, seq):
    table.play(game.deal.line[:1])
    table.send({"type": "act", "seq": seq, "action": "restart"})
    refusal, state = table.receive(), table.receive()
    assert (refusal["code"], refusal["seq"], state["seq"], len(state["trail"])) == ("out_of_step", seq, 1, 1)
    assert len(logged(game)) == 1


def test_an_action_is_not_played_after_another_than_the_one_it_names(table, game):
    table.play(["deal"])
    table.send({"type": "act", "seq": 2, "action": "undo", "after": game.deal.line[0]})
    assert (table.receive()["code"], table.receive()["seq"]) == ("out_of_step", 1)
    table.send({"type": "act", "seq": 2, "action": "undo", "after": "deal"})
    assert table.receive()["seq"] == 2


def test_bad_frames_are_refused_with_their_cause_and_the_socket_stays_open(table, game):
    act = '{"type": "act", "seq": 1, "action": %s}'
    for frame, seq, code, cause in [
        ("{nope", None, "malformed", "JSON is malformed"),
        ("", None, "malformed", "truncated"),
        (b"\x00\x01", None, "malformed", "binary"),
        ("[]", None, "malformed", "Expected `object`"),
        ('{"type": "dance"}', None, "malformed", "dance"),
        ('{"type": "act", "seq": "1", "action": "deal"}', None, "malformed", "seq"),
        ('{"type": "act", "seq": true, "action": "deal"}', None, "malformed", "seq"),
        ('{"type": "act", "seq": 1}', 1, "malformed", "action"),
        ('{"x": ' + "[" * 2000 + "]" * 2000 + "}", None, "malformed", "frame"),
        (act % json.dumps("deal" + " " * 5000), 1, "malformed", "4096 bytes"),
        (act % '"\\ud800"', None, "malformed", "frame"),
        (act % '"expire"', 1, "malformed", "not an action"),
        (act % '"1-9"', 1, "malformed", "1 to 7"),
        (act % '"1-2x3"', 1, "not_a_run", "one suit"),
        (act % '"undo"', 1, "nothing_to_undo", "nothing to take back"),
    ]:
        table.send(frame)
        refusal = table.receive()
        assert (refusal["type"], refusal["seq"], refusal["code"]) == ("refused", seq, code), frame[:60]
        assert cause in refusal["message"]
    assert logged(game) == []
    assert table.act("deal")["seq"] == 1


def test_two_tabs_stay_in_step(server, connect, table, game):
    other = connect(server, game.player).table(game.pk)
    table.play(game.deal.line[:2])
    other.until(lambda state: state["seq"] == 2)
    other.play(game.deal.line[2:4])
    assert table.until(lambda state: state["seq"] == 4)["columns"] == other.state["columns"]


def test_of_two_servers_that_want_one_number_exactly_one_gets_it(server, start_server, connect, game):
    tabs = [connect(each, game.player).table(game.pk) for each in (server, start_server())]
    actions = ["deal", game.deal.line[0]]
    for tab, action in zip(tabs, actions, strict=True):
        tab.send({"type": "act", "seq": 1, "action": action})
    loser = tabs[1 - actions.index(eventually(lambda: logged(game))[0])]
    loser.until(lambda message: message.get("code") == "out_of_step")
    assert len(logged(game)) == 1
    loser.play(["undo"])
    for tab in tabs:
        while tab.state["seq"] < 2:
            tab.receive()
    assert tabs[0].state["columns"] == tabs[1].state["columns"]


def test_a_killed_server_loses_no_acknowledged_action(start_server, connect):
    server, game = start_server(), make.game()
    client = connect(server, game.player)
    table = client.table(game.pk)
    for seq, action in enumerate(game.deal.line[:40], start=1):
        table.send({"type": "act", "seq": seq, "action": action})
    table.until(lambda state: state["seq"] == 20)
    server.kill()
    table.close_code()
    server.start()
    resumed = client.table(game.pk)
    assert resumed.state["seq"] >= table.state["seq"] >= 20
    for seq, action in enumerate(game.deal.line, start=1):
        resumed.send({"type": "act", "seq": seq, "action": action})
    assert resumed.until(lambda state: state["status"] != "playing")["status"] == "won"
    assert logged(game) == game.deal.line


def test_no_frame_or_response_of_a_whole_game_holds_an_unseen_card(server, connect):
    game = make.game(mode="spiderette-4")
    client = connect(server, game.player)
    table, play, seen = client.table(game.pk), Play.begin(game.deal.start), set()
    actions = ["hint", "deal", "undo", "1-1", *game.deal.line[:30], "hint", "restart", *game.deal.line]
    for number, action in enumerate(actions):
        seen |= {card for column in play.position.columns for card in column.up}
        texts = table.frames[:]
        table.frames.clear()
        if number % 12 == 0:
            texts += client.table(game.pk).frames
            texts += [client.get(f"games/{game.pk}/{part}").text for part in ("", "log/", "proof/")]
            texts += [client.get("me/games/").text]
            client.sockets.pop().close()
        for text in texts:
            assert set(re.findall(r"\b[A2-9TJQK][SHDC]\b", text)) <= seen
            assert game.deal.salt not in text
        if table.act(action)["type"] == "state":
            play = play.after_all([action])
    assert table.state["status"] == "won"
    assert len(seen) > 45


def test_a_stranger_can_neither_read_nor_act(server, connect, game):
    for client, code in (
        (connect(server, make.account()), 4404),
        (connect(server), 4401),
        (connect(server, token="x"), 4401),
    ):
        socket = client.socket(f"games/{game.pk}/")
        assert socket.close_code() == code
        assert [json.loads(frame)["type"] for frame in socket.frames] == ["refused"]
        assert client.get(f"games/{game.pk}/").status_code == code - 4000
        assert client.post(f"games/{game.pk}/resign/").status_code == code - 4000
    assert logged(game) == []


def test_a_hint_is_a_legal_action_and_costs_ten_points(table, game):
    state = table.act("hint")
    assert state["hint"] in map(str, game.deal.start.legal())
    assert (state["score"], state["moves"], state["clean"]) == (490, 0, False)
    assert "hint" not in table.act(state["hint"])


def test_cards_appear_only_when_the_countdown_ends(server, connect):
    game = make.game(kind="race", starts_at=make.ahead(hours=1))
    table = connect(server, game.player).table(game.pk)
    assert (table.state["status"], table.state["columns"], table.state["trail"]) == ("waiting", [], [])
    assert table.act("deal")["code"] == "not_started"

    soon = make.game(game.player, kind="race", starts_at=make.ahead(seconds=1))
    table = connect(server, game.player).table(soon.pk)
    while table.state["status"] == "waiting":
        table.receive()
    assert clock.now() >= soon.starts_at
    assert len(table.state["columns"]) == 7
    assert table.act("hint")["code"] == "hints_off"


def test_a_deadline_takes_the_next_number_even_if_this_server_has_not_heard_of_it(table, game):
    table.play(game.deal.line[:1])
    Game.objects.filter(pk=game.pk).update(deadline=clock.now())
    table.send({"type": "act", "seq": 2, "action": game.deal.line[1]})
    assert table.until(lambda message: message["type"] == "refused")["code"] == "game_over"
    assert table.state["status"] == "expired"
    assert logged(game) == [game.deal.line[0], "expire"]


def test_an_idle_table_hears_of_its_deadline_and_of_changes_made_elsewhere(table, game):
    seal_until(game.deal, make.ahead(hours=1))
    mark_assisted(game)
    assert table.until(lambda state: state["seq"] == 1)["assisted"]
    resign(game)
    assert table.until(lambda state: state["status"] == "resigned")["sealed"]
    seal_until(game.deal, clock.now(), [game.pk])
    assert table.until(lambda state: not state["sealed"])["par"] == 54


def test_an_action_waits_for_another_writer_and_is_acknowledged_only_after_it(table, game):
    with transaction.atomic():
        Game.objects.filter(pk=game.pk).update(suspicion="Held")
        table.send({"type": "act", "seq": 1, "action": "deal"})
        with pytest.raises(TimeoutError):
            table.receive(seconds=0.5)
    assert table.receive()["seq"] == 1
    assert logged(game) == ["deal"]
