"""The faults that are caused on a site, on each kind of database."""

import asyncio
import gzip
import os
import random
import resource
import shutil
import signal
import socket
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from benchmarks.load.checks import check_actions
from benchmarks.load.client import Client, act_frame, read_frame
from benchmarks.load.crowd import SEATS, Run
from benchmarks.load.mixed_crowd import MixedCrowd
from benchmarks.load.temporary_site import MODE, Site
from tests.clients import handshake, text_frame
from tests.processes import Process, eventually

RECOVERY_SECONDS = 90
MOST_SOCKETS = 300


class Injector:
    """The faults that any site can have. Each returns once the broken part is running again."""

    def __init__(self, site: Site, crowd: MixedCrowd, rng: random.Random) -> None:
        self.site, self.single, self.crowd, self.rng = site, site.servers[0], crowd, rng
        self.faults: list[Callable[[], Awaitable[None]]] = [
            self.kill_a_web_process,
            self.freeze_a_web_process,
            self.drain_a_server,
            self.kill_the_worker,
            self.refuse_writes,
            self.empty_the_pool,
            self.kill_a_backup,
            self.fill_a_lane,
            self.fill_a_process,
            self.stall_a_client,
        ]

    async def kill_the_worker(self) -> None:
        raise NotImplementedError

    async def _allow_writes(self, allowed: bool) -> None:
        raise NotImplementedError

    async def refuse_writes(self) -> None:
        await self._allow_writes(False)
        await self._pause()
        # While nothing can be stored, nothing may have been acknowledged.
        assert not (await check_actions(self.site, self.crowd, latest=200))[1]
        await self._allow_writes(True)

    async def kill_a_web_process(self) -> None:
        self.single.kill()
        await asyncio.to_thread(self.single.start)

    async def freeze_a_web_process(self) -> None:
        with _frozen(self.single.process.pid):
            await self._pause()

    async def drain_a_server(self) -> None:
        server = self.rng.choice(self.site.servers)
        status = await asyncio.to_thread(server.stop)
        assert status == 0, server.output
        assert server.output.endswith("Stopped.\n"), server.output
        await asyncio.to_thread(server.start)

    async def empty_the_pool(self) -> None:
        """Every deal that waits is taken away, and put back later."""
        away = "'2000-01-01 00:00:00'"
        taking = f"UPDATE games_deal SET claimed_at = {away} WHERE claimed_at IS NULL"
        await asyncio.to_thread(self.site.query, taking)
        await self._pause()
        returning = f"UPDATE games_deal SET claimed_at = NULL WHERE claimed_at = {away}"
        await asyncio.to_thread(self.site.query, returning)

    async def kill_a_backup(self) -> None:
        folder = Path(tempfile.mkdtemp(dir=self.site.folder))
        backup = Process("backup", file := folder / "site.jsonl.gz")
        await asyncio.to_thread(eventually, lambda: any(folder.iterdir()), RECOVERY_SECONDS, every=0.005)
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
        """And the daily and the duels. A tournament may be in its break."""
        acks, rooms = self.crowd.acks_by_room, range(self.crowd.tournament)
        before = acks[:]
        async with asyncio.timeout(RECOVERY_SECONDS):
            while any(acks[room] <= before[room] + SEATS for room in rooms):
                await asyncio.sleep(0.05)

    def _a_game(self) -> Run:
        return self.rng.choice([run for run in self.crowd.runs[-40:] if run.acked_at])

    async def _pause(self) -> None:
        await asyncio.sleep(self.rng.uniform(0.5, 2))


class ProductionInjector(Injector):
    """For a site on PostgreSQL and Redis, with a worker of its own and the web processes of `SERVERS`."""

    SERVERS = ((), ("--processes=2", "--server=uvicorn"))

    def __init__(self, site: Site, crowd: MixedCrowd, rng: random.Random) -> None:
        super().__init__(site, crowd, rng)
        self.postgres, self.redis, self.several = site.postgres, site.redis, site.servers[1]
        self.faults += [
            self.kill_one_of_several,
            self.restart_redis,
            self.freeze_redis,
            self.crash_postgres,
            self.lock_a_game,
        ]

    async def kill_the_worker(self) -> None:
        self.site.worker.kill()
        await self.every_room_plays()
        self.site.worker.start()

    async def kill_one_of_several(self) -> None:
        parent = psutil.Process(self.several.process.pid)
        victim = self.rng.choice(parent.children())
        victim.kill()
        await asyncio.to_thread(eventually, lambda: len(set(parent.children()) - {victim}) == 2)

    async def restart_redis(self) -> None:
        self.redis.kill()
        await self.every_room_plays()
        await self._pause()
        await asyncio.to_thread(self.redis.start)

    async def freeze_redis(self) -> None:
        with _frozen(self.redis.process.pid):
            await self.every_room_plays()
            await self._pause()

    async def crash_postgres(self) -> None:
        await asyncio.to_thread(self.postgres.kill)
        await self._pause()
        await asyncio.to_thread(self.postgres.start)

    async def lock_a_game(self) -> None:
        """As a forgotten transaction in `psql` would."""
        async with await psycopg.AsyncConnection.connect(self.postgres.url) as other:
            await other.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [self._a_game().game_id])
            await asyncio.sleep(self.rng.uniform(1, 5))

    async def _allow_writes(self, allowed: bool) -> None:
        for statement in (
            f"ALTER SYSTEM SET default_transaction_read_only = {not allowed}",
            "SELECT pg_reload_conf()",
        ):
            await asyncio.to_thread(self.postgres.execute, statement)


class SqliteInjector(Injector):
    """For the default site, which is one `serve` that runs its own worker."""

    SERVERS = ()

    def __init__(self, site: Site, crowd: MixedCrowd, rng: random.Random) -> None:
        super().__init__(site, crowd, rng)
        self.faults += [self.kill_everything, self.freeze_the_worker, self.lock_the_file, self.read_for_long]

    async def kill_the_worker(self) -> None:
        worker = await self._worker()
        worker.kill()
        await self.every_room_plays()
        await self._worker(other_than=worker)

    async def kill_everything(self) -> None:
        self.single.kill_with_children()
        await asyncio.to_thread(self.single.start)

    async def freeze_the_worker(self) -> None:
        with _frozen((await self._worker()).pid):
            await self._pause()

    async def lock_the_file(self) -> None:
        """As a forgotten transaction in the `sqlite3` shell would."""
        with self.site.connect() as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(self.rng.uniform(1, 8))

    async def read_for_long(self) -> None:
        """A reader holds back every checkpoint."""
        with self.site.connect() as other:
            other.executescript("BEGIN; SELECT count(*) FROM games_game")
            await self.every_room_plays()
            await asyncio.sleep(self.rng.uniform(1, 8))

    async def _allow_writes(self, allowed: bool) -> None:
        """As on a full disk, the web process can write to no file."""
        most = resource.RLIM_INFINITY if allowed else 0
        resource.prlimit(self.single.process.pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

    async def _worker(self, other_than: psutil.Process | None = None) -> psutil.Process:
        def find() -> psutil.Process | None:
            for child in psutil.Process(self.single.process.pid).children():
                with suppress(psutil.NoSuchProcess):
                    if child != other_than and "worker" in child.cmdline():
                        return child
            return None

        return await asyncio.to_thread(eventually, find)


@contextmanager
def _frozen(pid: int) -> Iterator[None]:
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)
