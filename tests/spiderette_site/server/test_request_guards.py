"""The stated limits, each met over a real connection."""

import json
from contextlib import suppress

import httpx
import pytest
from django.conf import settings
from django.test import Client as DjangoClient
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from websockets import ConnectionClosed, InvalidStatus

from accounts.realtime.consumers import SOCKETS_PER_PLAYER
from games.engine import Command
from games.models import Entry, Game
from games.play import log
from games.play.state import state_of
from games.realtime.live_game import MOST_ACTIONS
from infra.realtime.sockets import FRAME_BURST
from tests import factories as make
from tests.clients import stall_until_dropped
from tests.processes import eventually


@pytest.fixture
def game(transactional_db):
    return make.game()


def cookie_of(player):
    client = DjangoClient()
    client.force_login(player)
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"}


def test_a_cookie_opens_a_socket_only_from_the_sites_own_pages(server, connect, game):
    def open_from(origin, headers):
        return (
            connect(server).socket(f"games/{game.pk}/", origin=origin, additional_headers=headers).receive()
        )

    cookie = cookie_of(game.player)
    assert open_from(server.url, cookie)["type"] == "state"
    for origin in ("http://other.example", f"http://127.0.0.1:{server.port + 1}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            open_from(origin, cookie)
    assert open_from("http://other.example", connect(server, game.player).headers)["type"] == "state"


def test_a_cookie_without_the_csrf_token_changes_nothing(server, game):
    answer = httpx.post(
        f"{server.url}/api/v1/games/{game.pk}/resign/", headers=cookie_of(game.player), trust_env=False
    )
    assert answer.status_code == 403
    assert "CSRF" in answer.json()["message"]
    assert not Entry.objects.exists()


def test_pages_may_load_nothing_inline_or_from_elsewhere(server):
    policy = httpx.get(server.url, trust_env=False).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_large_body_is_refused_on_any_route(server):
    for path, body in (("/api/v1/guests/", b"x" * 70_000), ("/accounts/login/", iter([b"x" * 50_000] * 40))):
        answer = httpx.post(server.url + path, content=body, trust_env=False)
        assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_a_huge_frame_closes_the_socket(server, connect, game):
    table = connect(server, game.player).table(game.pk)
    with suppress(ConnectionClosed):
        table.send("x" * 300_000)
    assert table.close_code() in (1006, 1009)


def test_limits_stop_a_flood_but_not_a_classroom(start_server, connect, game, rate_limits):
    server = start_server(SPIDERETTE_RATE_LIMITS="on")
    make.stock(copies=40)
    for _ in range(40):
        pupil = connect(server, token=connect(server).post("guests/").json()["token"])
        assert pupil.table(pupil.post("games/", mode="spiderette-1").json()["id"]).act("deal")["seq"] == 1

    client = connect(server, game.player)
    tables = [client.table(game.pk) for _ in range(SOCKETS_PER_PLAYER)]
    extra = client.socket(f"games/{game.pk}/")
    assert (extra.receive()["code"], extra.close_code()) == ("too_many_sockets", 4429)

    answers = []
    while "refused" not in answers:
        assert len(answers) < 20 * FRAME_BURST
        for _ in range(250):
            tables[0].send({"type": "ping"})
        answers += [tables[0].receive()["type"] for _ in range(250)]
    assert answers.index("refused") >= FRAME_BURST
    assert "rate_limited" in tables[0].frames[1 + answers.index("refused")]
    assert eventually(lambda: tables[0].act("deal")["type"] == "state")


def test_a_game_at_its_most_actions_can_only_be_resigned(server, connect, game):
    state = state_of(game)._replace(seq=MOST_ACTIONS - 1)
    Entry.objects.bulk_create(Entry(game=game, seq=n, action="hint", at_ms=0) for n in range(1, MOST_ACTIONS))
    Game.objects.update(seq=state.seq)
    assert log.store_on_one_deal([log.Step(game, "deal", state.after(Command.DEAL, 0))])
    table = connect(server, game.player).table(game.pk)
    assert table.act("undo")["code"] == "too_many_actions"
    assert table.act("resign")["status"] == "resigned"


def test_a_client_that_stops_reading_is_dropped_and_others_play_on(server, connect, game):
    game = make.play(game, game.deal.line[:50])
    client = connect(server, game.player)
    stall_until_dropped(server.port, game.pk, client.token)
    assert client.table(game.pk).play(game.deal.line[50:])["status"] == "won"


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)
near_misses = st.fixed_dictionaries(
    {},
    optional={
        "type": st.just("act") | json_values,
        "seq": st.just(1) | json_values,
        "action": st.from_regex(r"[1-9]\d{1,12}-\d{1,3}(x\d*)?", fullmatch=True) | json_values,
    },
)


def test_any_frame_at_all_gets_a_refusal_and_changes_nothing(server, connect, game):
    table = connect(server, game.player).table(game.pk)

    @hypothesis_settings(max_examples=300)
    @given(st.binary(max_size=30) | st.text(max_size=30) | (near_misses | json_values).map(json.dumps))
    def refuses(frame):
        table.send(frame)
        refusal = table.receive()
        assert refusal["type"] == "refused"
        assert refusal["message"]
        if refusal["code"] == "out_of_step":
            assert table.receive()["seq"] == 0

    refuses()
    assert not Entry.objects.exists()
