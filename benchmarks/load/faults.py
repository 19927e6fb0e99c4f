"""Breaks a production site's parts, one after another, while a crowd plays on it."""

import asyncio
import gzip
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg

from benchmarks.load.checks import check_actions, check_results
from benchmarks.load.client import Client, act_frame, read_frame
from benchmarks.load.crowd import SEATS, Run
from benchmarks.load.mixed_crowd import MixedCrowd
from benchmarks.load.temporary_site import MODE, Site
from tests.clients import handshake, text_frame
from tests.processes import Process, eventually

RECOVERY_SECONDS = 90
SERVERS = [[], ["--processes=2", "--server=uvicorn"]]
MOST_SOCKETS = 300
_DEALS_A_FAULT, _NEWCOMERS_A_FAULT = 5, 10


class FaultInjector:
    """Each fault returns once the broken part is running again."""

    def __init__(self, site: Site, crowd: MixedCrowd, rng: random.Random) -> None:
        assert site.postgres
        assert site.redis
        self.site, self.postgres, self.redis = site, site.postgres, site.redis
        self.crowd, self.rng = crowd, rng
        self.single, self.several = site.servers
        self.faults: list[Callable[[], Awaitable[None]]] = [
            self.kill_a_web_process,
            self.kill_one_of_several,
            self.freeze_a_web_process,
            self.drain_a_server,
            self.kill_the_worker,
            self.restart_redis,
            self.freeze_redis,
            self.crash_postgres,
            self.refuse_writes,
            self.lock_a_game,
            self.empty_the_pool,
            self.kill_a_backup,
            self.fill_a_lane,
            self.fill_a_process,
            self.stall_a_client,
        ]

    async def kill_a_web_process(self) -> None:
        self.single.kill()
        await asyncio.to_thread(self.single.start)

    async def kill_one_of_several(self) -> None:
        parent = psutil.Process(self.several.process.pid)
        victim = self.rng.choice(parent.children())
        victim.kill()
        await asyncio.to_thread(eventually, lambda: len(set(parent.children()) - {victim}) == 2)

    async def freeze_a_web_process(self) -> None:
        with _frozen(self.single.process):
            await self._pause()

    async def drain_a_server(self) -> None:
        server = self.rng.choice(self.site.servers)
        status = await asyncio.to_thread(server.stop)
        assert status == 0, server.output
        assert server.output.endswith("Stopped.\n"), server.output
        await asyncio.to_thread(server.start)

    async def kill_the_worker(self) -> None:
        self.site.worker.kill()
        await self.every_room_plays()
        self.site.worker.start()

    async def restart_redis(self) -> None:
        self.redis.kill()
        await self.every_room_plays()
        await self._pause()
        await asyncio.to_thread(self.redis.start)

    async def freeze_redis(self) -> None:
        with _frozen(self.redis.process):
            await self.every_room_plays()
            await self._pause()

    async def crash_postgres(self) -> None:
        await asyncio.to_thread(self.postgres.kill)
        await self._pause()
        await asyncio.to_thread(self.postgres.start)

    async def refuse_writes(self) -> None:
        await self._set_read_only("on")
        await self._pause()
        # While nothing can be stored, nothing may have been acknowledged.
        assert not (await check_actions(self.site, self.crowd, latest=200))[1]
        await self._set_read_only("off")

    async def lock_a_game(self) -> None:
        """As a forgotten transaction in `psql` would."""
        async with await psycopg.AsyncConnection.connect(self.postgres.url) as other:
            await other.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [self._a_game().game_id])
            await asyncio.sleep(self.rng.uniform(1, 5))

    async def empty_the_pool(self) -> None:
        """Every deal that waits is taken away, and put back later."""
        away = "'2000-01-01'"
        taking = f"UPDATE games_deal SET claimed_at = {away} WHERE claimed_at IS NULL"
        await asyncio.to_thread(self.site.query, taking)
        await self._pause()
        returning = f"UPDATE games_deal SET claimed_at = NULL WHERE claimed_at = {away}"
        await asyncio.to_thread(self.site.query, returning)

    async def kill_a_backup(self) -> None:
        folder = Path(tempfile.mkdtemp(dir=self.site.folder))
        backup = Process("backup", file := folder / "site.jsonl.gz")
        await asyncio.to_thread(eventually, lambda: any(folder.iterdir()), every=0.005)
        await asyncio.sleep(self.rng.random())
        backup.kill()
        if file.exists():
            assert gzip.decompress(file.read_bytes())
        shutil.rmtree(folder)

    async def fill_a_lane(self) -> None:
        names = (f"newcomer{self.rng.getrandbits(48)}" for _ in range(90))
        url, password = f"{self.single.url}/api/v1/accounts/", "correct horse battery"
        async with httpx.AsyncClient(timeout=RECOVERY_SECONDS, trust_env=False) as http:
            answers = await asyncio.gather(
                *(http.post(url, json={"username": name, "password": password}) for name in names)
            )
        assert {answer.status_code for answer in answers} == {201, 503}

    async def fill_a_process(self) -> None:
        """Spectators come until they are turned away."""
        door = Client([self.single.url])
        async with door.http, AsyncExitStack() as spectators:

            async def is_turned_away() -> bool:
                board = await door.socket(f"leaderboards/daily/today/{MODE}/", "")
                spectators.push_async_callback(board.close)
                return read_frame(await board.recv(decode=False)).code == "site_full"

            assert any(await asyncio.gather(*(is_turned_away() for _ in range(MOST_SOCKETS))))
            await self._pause()

    async def stall_a_client(self) -> None:
        """A second tab of a real game asks for state after state, and reads none."""
        run, port = self._a_game(), self.rng.choice(self.site.servers).port
        loop = asyncio.get_running_loop()
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            stalled.setblocking(False)
            await loop.sock_sendall(stalled, handshake(port, f"/ws/v1/games/{run.game_id}/", run.token))
            assert b" 101 " in await loop.sock_recv(stalled, 20)
            for _ in range(300):
                try:
                    await loop.sock_sendall(stalled, text_frame(act_frame(0, "undo")) * 100)
                except ConnectionError:
                    return
                await asyncio.sleep(0.1)
        raise AssertionError("The server kept a client that had stopped reading.")

    async def every_room_plays(self) -> None:
        """And the daily. A tournament may be in its break."""
        acks, rooms = self.crowd.acks_by_room, range(self.crowd.tournament)
        before = acks[:]
        async with asyncio.timeout(RECOVERY_SECONDS):
            while any(acks[room] <= before[room] + SEATS for room in rooms):
                await asyncio.sleep(0.05)

    def _a_game(self) -> Run:
        return self.rng.choice([run for run in self.crowd.runs[-40:] if run.acked_at])

    async def _pause(self) -> None:
        await asyncio.sleep(self.rng.uniform(0.5, 2))

    async def _set_read_only(self, value: str) -> None:
        for statement in (
            f"ALTER SYSTEM SET default_transaction_read_only = {value}",
            "SELECT pg_reload_conf()",
        ):
            await asyncio.to_thread(self.postgres.execute, statement)


@contextmanager
def _frozen(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


async def survive_faults(site: Site, *, players: int, faults: int, seed: int) -> dict[str, object]:
    rng = random.Random(seed)
    population = site.populate(
        players=players + SEATS + _NEWCOMERS_A_FAULT * (faults + 10),
        deals=_DEALS_A_FAULT * (faults + 10) * max(1, players // (3 * SEATS)),
    )
    client = Client([server.url for server in site.servers], seed)
    crowd = MixedCrowd(client, population, racers=players, pace=8, seed=seed)
    injector = FaultInjector(site, crowd, rng)
    kinds = injector.faults
    order = [fault for _ in range(faults) for fault in rng.sample(kinds, len(kinds))][:faults]
    recoveries = []
    async with crowd.racing():
        await injector.every_room_plays()
        for fault in order:
            await asyncio.sleep(rng.random())
            await fault()
            mended = time.monotonic()
            await injector.every_room_plays()
            recoveries.append(time.monotonic() - mended)
            print(len(recoveries), fault.__name__, f"{recoveries[-1]:.1f} s", file=sys.stderr)
        async with asyncio.timeout(RECOVERY_SECONDS):
            await crowd.finish()
    checked, bad_logs = await check_actions(site, crowd)
    ended, bad_results = check_results(site, crowd)
    site.run("audit")
    return {
        **Counter(fault.__name__.replace("_", " ") for fault in order),
        "longest wait for every room to play again, s": max(recoveries),
        "sockets dropped and reopened": crowd.reconnections,
        "actions checked in the database": checked,
        "races begun": len(crowd.races),
        "races checked": ended,
        "dailies": crowd.dailies,
        "tournaments": crowd.tournaments,
        "faults": bad_logs + bad_results,
    }
