"""Tournaments over real sockets, on servers that are killed."""

import re
from datetime import timedelta

from django.db.models import F

from games.models import Deal, Game
from tests import factories as make
from tests.tournaments import scenes
from tournaments.models import Round, Tournament

A_CARD = re.compile(r'"[2-9TJQKA][SHDC]"', re.IGNORECASE)


def watch(client, cup):
    return client.socket(f"tournaments/{cup.pk}/")


def until(socket, phase, **fields):
    return socket.until(lambda frame: frame | fields | {"phase": phase} == frame)


def set_time_left(cup, seconds=0):
    """Moves what the tournament waits for to that many seconds from now, by moving all its times."""
    view = scenes.seen(cup)
    by = timedelta(milliseconds=view.starts_in_ms or view.remaining_ms) - timedelta(seconds=seconds)
    for rows, columns in (
        (Tournament.objects, ["next_round_at"]),
        (Round.objects, ["starts_at", "deadline", "ended_at"]),
        (Game.objects, ["created_at", "starts_at", "deadline", "ended_at"]),
        (Deal.objects, ["sealed_until"]),
    ):
        rows.update(**{column: F(column) - by for column in columns})


def test_players_follow_their_places_and_no_card_reaches_a_spectator_or_someone_who_is_out(server, connect):
    field = scenes.players("ann", "bob", "cy")
    cup = scenes.begun(*field, format="knockout")
    set_time_left(cup)
    ann, bob, cy = (connect(server, player) for player in field)
    watching, own = watch(connect(server), cup), watch(cy, cup)
    first = until(own, "playing")
    assert (first["type"], first["part"], first["own"]["player"]) == ("tournament", "in", "cy")
    line = scenes.game_of(cup, field[0]).deal.line
    for client, player in ((ann, field[0]), (bob, field[1])):
        client.table(scenes.seen(cup, player).game).play(line)
    board = own.until(lambda frame: frame["board"]["playing"] == 1)["board"]
    assert ([row["player"] for row in board["around"]], board["own"]["rank"], board["cut"]) == (
        ["ann", "bob", "cy"],
        3,
        2,
    )
    cy.table(first["game"]).act("resign")
    assert until(own, "break")["part"] == "out"
    assert until(watching, "break")["board"]["leaders"][0]["game"] == scenes.seen(cup, field[0]).game

    for _ in ("break", "countdown"):
        set_time_left(cup)
    hidden = scenes.seen(cup, field[0]).game
    ann.table(hidden).play(line[:1])
    for socket in (own, watching):
        assert (
            socket.until(lambda frame: frame["round"] == 2 and frame["board"]["leaders"][0]["moves"])["game"]
            is None
        )
        assert hidden not in "".join(socket.frames)
        assert not A_CARD.search("".join(socket.frames))
    assert A_CARD.search("".join(ann.sockets[-1].frames))
    assert cy.socket(f"games/{hidden}/").close_code() == 4404
    assert cy.get(f"games/{hidden}/replay/").status_code in (403, 404)


def test_the_time_limit_reaches_every_open_table(server, connect):
    field = scenes.players("ann", "bob", "cy")
    cup = scenes.begun(*field, rounds=1)
    set_time_left(cup)
    tables = [connect(server, player).table(scenes.seen(cup, player).game) for player in field]
    tables[0].play(scenes.game_of(cup, field[0]).deal.line[:1])
    Game.objects.update(deadline=make.ahead(seconds=1))
    for table in tables:
        ended = table.until(lambda state: state["status"] == "expired" and not state["sealed"])
        assert ended["elapsed_ms"] == Game.objects.get(pk=ended["id"]).elapsed_ms
    scenes.assert_sound()


def test_servers_killed_in_the_countdown_in_play_at_a_rounds_end_and_in_the_break(start_server, connect):
    ann, bob = scenes.players("ann", "bob")
    cup = scenes.begun(ann, bob, break_seconds=600)
    set_time_left(cup, 600)
    line = scenes.game_of(cup, ann).deal.line

    def visit(phase, number):
        server = start_server()
        client = connect(server, ann)
        return server, client, until(watch(client, cup), phase, round=number)

    server, client, counting = visit("countdown", 1)
    server.kill()
    set_time_left(cup)

    server, client, playing = visit("playing", 1)
    assert playing["game"] == counting["game"]
    client.table(playing["game"]).play(line[:5])
    server.kill()

    server, client, playing = visit("playing", 1)
    client.table(playing["game"]).play(line[5:])
    last = connect(server, bob).table(scenes.seen(cup, bob).game)
    last.send({"type": "act", "seq": 1, "action": "resign"})
    server.kill()
    Game.objects.unfinished().update(deadline=make.ago(seconds=0))
    Round.objects.update(deadline=make.ago(seconds=0))

    server, client, resting = visit("break", 1)
    assert resting["own"]["points"] == 40
    server.kill()
    set_time_left(cup)

    assert scenes.seen(cup, ann).game not in (None, counting["game"])
    assert (Round.objects.count(), Game.objects.count()) == (2, 4)
    scenes.assert_sound()


def test_a_socket_for_no_tournament_says_so(server, connect):
    assert connect(server).socket("tournaments/nothing/").close_code() == 4404
