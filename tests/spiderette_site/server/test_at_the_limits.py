"""Out of sockets, files or disk, a server refuses, loses nothing, and says why."""

import resource
import socket
from contextlib import ExitStack, contextmanager

import psutil
from django.db import connection

from games.models import Entry, Game
from tests import factories
from tests.processes import eventually
from tests.spiderette_site.visits import fetch

ROOM = "leaderboards/daily/today/spider-1/"


def test_a_full_process_turns_newcomers_away_and_keeps_those_who_play(start_server, connect):
    server, playing = start_server(SPIDERETTE_MOST_SOCKETS=10), factories.game()
    new = factories.game(playing.player, shown=False)
    client = connect(server, playing.player)
    watchers = [client.socket(ROOM) for _ in range(9)]
    assert {watcher.receive()["type"] for watcher in watchers} == {"board"}
    for path in (ROOM, f"games/{new.pk}/"):
        refused = client.socket(path)
        assert (refused.receive()["code"], refused.close_code()) == ("site_full", 4429)
        eventually(lambda: "takes 10 sockets" in server.output)
    assert not Game.objects.get(pk=new.pk).shown

    def opened(game):
        table = client.socket(f"games/{game.pk}/")
        return table.receive()["type"] == "state" and table

    table = eventually(lambda: opened(playing))
    table.send({"type": "act", "seq": 1, "action": "deal"})
    assert table.receive()["seq"] == 1
    for watcher in watchers:
        watcher.close()
    eventually(lambda: opened(new))


def test_out_of_files_it_says_so_and_goes_on_storing_moves(start_server, connect):
    server, game = start_server(), factories.game()
    table = connect(server, game.player).table(game.pk)
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE, (200, 200))
    with ExitStack() as held:
        for _ in range(300):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        eventually(lambda: "limit of 200 open files" in server.output)
        assert table.play(game.deal.line)["status"] == "won"
    eventually(lambda: connect(server).socket(ROOM).receive()["type"] == "board")
    assert "Traceback" not in server.output


def test_a_database_that_refuses_writes_is_named_and_loses_nothing(start_server, connect):
    server, game = start_server(), factories.game()
    table = connect(server, game.player).table(game.pk)
    with writes_refused(server):
        # With nobody moving, only the probe can find out.
        eventually(lambda: fetch(f"{server.url}/readyz").json()["database"] == "not storing moves")
        assert table.act("deal")["code"] == "unavailable"
        assert connect(server).post("guests/").status_code == 503
    assert "The database refuses writes" in server.output
    assert not Entry.objects.exists()
    eventually(lambda: table.act("deal")["type"] == "state")
    eventually(lambda: fetch(f"{server.url}/readyz").status_code == 200)


@contextmanager
def writes_refused(server):
    if connection.vendor == "sqlite":
        process = psutil.Process(server.process.pid)
        # Every page of SQLite's lies beyond this. The server's log, which is a file too, does not.
        process.rlimit(resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        try:
            yield
        finally:
            process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        return
    name = connection.settings_dict["NAME"]
    others = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE datname = current_database() AND pid <> pg_backend_pid()"""
    with connection.cursor() as cursor:
        try:
            cursor.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            cursor.execute(others)
            yield
        finally:
            cursor.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
            cursor.execute(others)


def test_with_the_pool_drained_new_games_wait_and_all_else_goes_on(server, connect):
    game = factories.game()
    host, guest = connect(server, game.player), connect(server, factories.account())
    race = f"races/{host.post('races/', mode=game.mode).json()['id']}/"
    guest.post(f"{race}join/")
    starts = [
        ("games/", {"mode": game.mode}),
        (f"daily/today/{game.mode}/attempt/", {}),
        (f"{race}start/", {}),
    ]
    for path, body in starts:
        answer = host.post(path, **body)
        assert (answer.status_code, answer.json()["code"], answer.headers["Retry-After"]) == (
            503,
            "no_deal_ready",
            "1",
        )
    assert host.table(game.pk).act("deal")["seq"] == 1
    assert (Game.objects.count(), len(host.get(race).json()["standings"])) == (1, 2)
    factories.stock(copies=3)
    assert all(host.post(path, **body).is_success for path, body in starts)
