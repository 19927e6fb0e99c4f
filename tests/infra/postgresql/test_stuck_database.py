"""A site on a PostgreSQL of its own, which holds locks, restarts and goes away."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from tests.known_answers import winnable
from tests.processes import Server, eventually, spiderette
from tests.servers import NotInstalled, PgBouncer, Postgres
from tests.spiderette_site.visits import fetch, new_guest

POSITION, LINE = winnable("spiderette-1")
WAITING_FOR_LOCKS = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def site():
    with ExitStack() as running:
        try:
            postgres = running.enter_context(Postgres(fsync="off"))
        except NotInstalled as missing:
            pytest.skip(str(missing))
        server = Server("--no-worker", DATABASE_URL=postgres.url, REDIS_URL="")
        running.callback(server.stop)
        server.postgres = postgres
        yield server


@pytest.fixture
def sit(site):
    """Gives a new game's id and its table."""
    player = new_guest(site.url)

    def new_table():
        game = player.post("games/", position=POSITION).json()["id"]
        table = player.table(game)
        table.play(["hint"])
        return game, table

    yield new_table
    player.close()


@contextmanager
def abandoned(site, statement, *values):
    with psycopg.connect(site.postgres.url) as connection:
        connection.execute(statement, values)
        yield


def send(table, action):
    table.send({"type": "act", "seq": table.state["seq"] + 1, "action": action})


def readiness(site):
    answer = fetch(f"{site.url}/readyz")
    return answer.status_code, answer.json()["database"]


def test_locked_games_wait_alone_and_lose_nothing(site, sit):
    locked, (_, free) = [sit() for _ in range(6)], sit()
    with abandoned(
        site, "SELECT FROM games_game WHERE id = ANY(%s) FOR UPDATE", [game for game, _ in locked]
    ):
        actions = [LINE[0]] + ["resign"] * 5
        for (_, table), action in zip(locked, actions, strict=True):
            send(table, action)
        assert free.play(LINE)["status"] == "won"
        assert site.postgres.execute(WAITING_FOR_LOCKS) == [(0,)]
        assert [table.receive()["code"] for _, table in locked] == ["unavailable"] * 6
        assert readiness(site) == (200, "ok")
        send(table := locked[0][1], LINE[0])
    assert table.receive()["seq"] == 2
    assert [table.act("resign")["status"] for _, table in locked] == ["resigned"] * 6


def test_a_writer_that_is_held_up_fails_the_probe_gives_up_and_recovers(site, sit):
    _, table = sit()
    with abandoned(site, "LOCK TABLE games_entry IN SHARE MODE"):
        send(table, LINE[0])
        eventually(lambda: readiness(site) == (503, "not storing moves"))
        assert table.receive()["code"] == "unavailable"
        assert (
            "Moves cannot be stored. OperationalError: canceling statement due to lock timeout" in site.output
        )
    assert table.act(LINE[0])["seq"] == 2
    assert readiness(site) == (200, "ok")


def test_only_the_server_and_the_worker_limit_their_waits_and_the_operators_own_limit_stands(site):
    script = """
import json
from django.db import connection
def limits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting FROM pg_settings")
        print(json.dumps(dict(cursor.fetchall())))
    connection.close()
limits()
import spiderette_site.asgi
limits()
print(json.dumps(connection.get_connection_params(), default=str))
"""
    url = f"{site.postgres.url}?options=-c%20statement_timeout%3D7000"
    done = spiderette("shell", "--no-imports", "-c", script, DATABASE_URL=url)
    command, server, client = map(json.loads, done.stdout.splitlines())
    names = ("lock_timeout", "idle_in_transaction_session_timeout", "statement_timeout")
    assert [command[name] for name in names] == ["0", "0", "7000"]
    assert [server[name] for name in names] == ["5000", "15000", "7000"]
    assert (command["random_page_cost"], server["random_page_cost"]) == ("4", "1.1")
    assert (server["tcp_keepalives_idle"], client["keepalives_idle"]) == ("10", 10)


def test_behind_a_pooler_the_limits_hold_in_our_transactions_and_reach_no_other_client(site, launch):
    script = """
import spiderette_site.asgi
from django.db import connection, transaction
with transaction.atomic(), connection.cursor() as cursor:
    print(*cursor.execute("SHOW lock_timeout").fetchone())
"""
    pooler = launch(PgBouncer, site.postgres)
    assert spiderette("shell", "--no-imports", "-c", script, DATABASE_URL=pooler.url).stdout == "5s\n"
    with psycopg.connect(pooler.url) as other_client:
        assert other_client.execute("SELECT name FROM pg_settings WHERE source = 'session'").fetchall() in (
            [],
            [("TimeZone",)],
        )


def test_the_first_request_after_a_restart_is_answered_however_many_connections_died(site):
    with ThreadPoolExecutor(8) as visitors, abandoned(site, "LOCK TABLE accounts_player"):
        for _ in range(8):
            visitors.submit(new_guest, site.url)
        eventually(lambda: site.postgres.execute(WAITING_FOR_LOCKS) == [(8,)])
    site.postgres.restart()
    assert fetch(f"{site.url}/api/v1/races/nothing/").status_code == 404


def test_the_first_move_after_a_restart_is_stored_and_the_server_stays_in_use(site, sit):
    _, table = sit()
    site.postgres.restart()
    assert table.play(LINE[:1])["seq"] == 2
    assert readiness(site) == (200, "ok")


def test_the_first_request_after_an_outage_is_answered(site):
    seen = len(site.output)
    site.postgres.stop()
    try:
        assert readiness(site) == (503, "down")
        # The pool has dropped its growing pauses, and so starts afresh for the next caller.
        eventually(lambda: "reconnection attempt in pool" in site.output[seen:])
    finally:
        site.postgres.start()
    assert fetch(f"{site.url}/api/v1/races/nothing/").status_code == 404
