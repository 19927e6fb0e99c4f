"""Several web processes on one port, and Uvicorn in place of Daphne."""

import socket
from contextlib import suppress

import httpx
import psutil

from tests import factories
from tests.clients import stall_until_dropped
from tests.processes import Server, eventually, shared_database_url, spiderette
from tests.servers import Postgres, Redis
from tests.spiderette_site.visits import fetch, new_guest, scrape

TOKEN = "a-token-for-prometheus"
STOCK = "from tests.factories import stock; stock()"


def test_they_share_a_port_a_game_and_their_metrics_and_one_that_dies_is_replaced(launch, processes):
    site = {"DATABASE_URL": launch(Postgres, fsync="off").url, "REDIS_URL": launch(Redis).url}
    server = Server("--no-worker", "--processes=2", **site, SPIDERETTE_METRICS_TOKEN=TOKEN)
    processes.append(server)
    spiderette("shell", "-c", STOCK, **site)
    player = new_guest(server.url)
    game = player.post("games/", mode="spiderette-1").json()["id"]
    children = psutil.Process(server.process.pid).children()

    def tabs_on(child):
        return {
            each.raddr.port
            for each in child.net_connections()
            if each.raddr and each.laddr.port == server.port
        }

    tabs = []
    while not (
        tabs and all(tabs_on(child) & {tab.connection.local_address[1] for tab in tabs} for child in children)
    ):
        assert len(tabs) < 30
        tabs.append(player.table(game))
    tabs[0].act("deal")
    assert {tab.receive()["seq"] for tab in tabs[1:]} == {1}
    assert scrape(server.url, TOKEN)["spiderette_sockets", "GameSocket"] == len(tabs)

    kept = [tab for tab in tabs if tab.connection.local_address[1] in tabs_on(children[1])]
    children[0].kill()
    assert kept[0].act("undo")["seq"] == 2
    assert {fetch(f"{server.url}/healthz").status_code for _ in range(12)} == {200}
    eventually(lambda: scrape(server.url, TOKEN)["spiderette_sockets", "GameSocket"] == len(kept))

    children = psutil.Process(server.process.pid).children()
    assert (server.stop(), kept[0].close_code()) == (0, 4000)
    assert (len(children), [child for child in children if child.is_running()]) == (2, [])
    player.close()


def test_several_processes_on_sqlite_are_refused(new_site):
    done = spiderette("serve", "--processes=2", **new_site)
    assert (done.returncode, "need PostgreSQL and Redis" in done.stderr) == (1, True)


def test_uvicorn_plays_keeps_the_same_bounds_and_drains(transactional_db, processes, connect):
    server = Server("--no-worker", "--no-migrate", "--server=uvicorn", DATABASE_URL=shared_database_url())
    processes.append(server)
    silent, slow, bodiless, endless = (
        socket.create_connection(("127.0.0.1", server.port), timeout=60) for _ in range(4)
    )
    slow.sendall(b"GET / HTTP/1.1\r\n")
    bodiless.sendall(b"POST /api/v1/guests/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{")
    with endless:
        endless.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"x" * 17_000)
        assert b"headers may be up to 16 kB" in endless.recv(1000)
    game = factories.game()
    client = connect(server, game.player)
    table = client.table(game.pk)
    table.play(game.deal.line[:50])
    assert "<html" in fetch(f"{server.url}/").text
    assert client.get("me/export/csv/").text.count("\n") == 2
    large = httpx.post(f"{server.url}/api/v1/guests/", content=iter([b"x" * 50_000] * 4), trust_env=False)
    assert (large.status_code, large.json()["code"]) == (413, "too_large")

    stall_until_dropped(server.port, game.pk, client.token)
    for late in (silent, slow, bodiless):
        with late, suppress(ConnectionResetError):
            assert late.recv(1) == b""
    assert table.play(game.deal.line[50:])["status"] == "won"
    assert (server.stop(), table.close_code()) == (0, 4000)
    assert (server.output.endswith("Stopped.\n"), "Traceback" in server.output) == (True, False)
