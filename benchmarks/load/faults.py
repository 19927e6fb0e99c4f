"""Breaks a production site's parts, one after another, while a crowd races on it."""

import asyncio
import random
import socket
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from benchmarks.load.checks import check_actions, check_results
from benchmarks.load.client import Client, act_frame
from benchmarks.load.crowd import SEATS, Crowd
from benchmarks.load.temporary_site import Site
from tests.clients import handshake, text_frame

RECOVERY_SECONDS = 90


class FaultInjector:
    """Each fault returns once the broken part is running again."""

    def __init__(self, site: Site, crowd: Crowd, rng: random.Random) -> None:
        assert site.postgres
        assert site.redis
        self.site, self.postgres, self.redis = site, site.postgres, site.redis
        self.crowd, self.rng = crowd, rng
        self.faults: list[Callable[[], Awaitable[None]]] = [
            self.kill_a_web_process,
            self.drain_a_web_process,
            self.kill_the_worker,
            self.restart_redis,
            self.crash_postgres,
            self.refuse_writes,
            self.stall_a_client,
        ]

    async def kill_a_web_process(self) -> None:
        server = self.rng.choice(self.site.servers)
        server.kill()
        await asyncio.to_thread(server.start)

    async def drain_a_web_process(self) -> None:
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

    async def crash_postgres(self) -> None:
        await asyncio.to_thread(self.postgres.kill)
        await self._pause()
        await asyncio.to_thread(self.postgres.start)

    async def refuse_writes(self) -> None:
        await self._set_read_only("on")
        await self._pause()
        # While nothing can be stored, nothing may have been acknowledged.
        assert not (await check_actions(self.site, self.crowd))[1]
        await self._set_read_only("off")

    async def stall_a_client(self) -> None:
        """A second tab of a real game asks for state after state, and reads none."""
        run = self.rng.choice([run for race in self.crowd.races[-8:] for run in race if run.acked_at])
        port = self.rng.choice(self.site.servers).port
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
        before = self.crowd.acks_by_room[:]
        async with asyncio.timeout(RECOVERY_SECONDS):
            while any(now <= then + SEATS for now, then in zip(self.crowd.acks_by_room, before, strict=True)):
                await asyncio.sleep(0.05)

    async def _pause(self) -> None:
        await asyncio.sleep(self.rng.uniform(0.5, 2))

    async def _set_read_only(self, value: str) -> None:
        for statement in (
            f"ALTER SYSTEM SET default_transaction_read_only = {value}",
            "SELECT pg_reload_conf()",
        ):
            await asyncio.to_thread(self.postgres.execute, statement)


async def survive_faults(site: Site, *, players: int, faults: int, seed: int) -> dict[str, object]:
    rng = random.Random(seed)
    population = site.populate(players=players, deals=(faults + 4) * 2 * (players // SEATS + 1))
    crowd = Crowd(Client([server.url for server in site.servers], seed), population, pace=8, seed=seed)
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
        "faults": bad_logs + bad_results,
    }
