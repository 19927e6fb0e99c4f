"""One server process holding a crowd in races of eight, each player making one action a second."""

import asyncio
import gc
import statistics
import time

from benchmarks.load.checks import check_actions, check_results, stale_standings
from benchmarks.load.client import Client, spread
from benchmarks.load.crowd import SEATS, Crowd
from benchmarks.load.temporary_site import LINE, Site, cpu_seconds, resident_kb
from benchmarks.load.yardstick import yardstick

WARM_UP_SECONDS = 5


async def measure_capacity(site: Site, *, players: int, seconds: int, turnover: bool) -> dict[str, object]:
    server = site.servers[0]
    pid = server.process.pid
    deals = (players // SEATS + 1) * (3 + seconds // len(LINE))
    population = site.populate(players=players, deals=deals)
    crowd = Crowd(
        Client([server.url]),
        population,
        pace=1,
        seed=1,
        restarts=0 if turnover else 1 + seconds // 100,
        supplied_by=site if site.real_supply else None,
    )
    idle_kb = resident_kb(pid)
    async with yardstick() as stock:
        echo_ms = statistics.median([await stock.echo_ms() for _ in range(3)])
    async with crowd.racing():
        async with asyncio.timeout(600):
            while len(crowd.warm) < len(crowd.rooms):
                await asyncio.sleep(1)
        await asyncio.sleep(WARM_UP_SECONDS)
        # A pause of this process would be blamed on the server.
        gc.freeze()
        gc.set_threshold(100_000)
        crowd.ack_seconds.clear()
        crowd.standings_seconds.clear()
        crowd.start_seconds.clear()
        worker_before = cpu_seconds(site.worker.process.pid)
        began, cpu_before, memory_kb = time.monotonic(), cpu_seconds(pid), []
        for _ in range(10):
            await asyncio.sleep(seconds / 10)
            memory_kb.append(resident_kb(pid))
        cpu, took = cpu_seconds(pid) - cpu_before, time.monotonic() - began
        worker_cpu = cpu_seconds(site.worker.process.pid) - worker_before
        acks, delays = crowd.ack_seconds[:], crowd.standings_seconds[:]
        crowd.acting.clear()
        await asyncio.sleep(1.5)
        stale = stale_standings(crowd)
        checked, bad_logs = await check_actions(site, crowd)
    ended, bad_results = check_results(site, crowd)
    return {
        "actions a second": len(acks) / took,
        "ack ms": spread(acks),
        "standings delay ms": spread(delays),
        "players left with stale standings": stale,
        "sockets dropped": crowd.reconnections,
        "server's share of one core, %": 100 * cpu / took,
        "worker's share of one core, %": 100 * worker_cpu / took,
        "wait for a race to start, ms": spread(crowd.start_seconds) if len(crowd.start_seconds) > 1 else None,
        "CPU ms per action, everything else included": 1000 * cpu / len(acks),
        "in echoes": 1000 * cpu / len(acks) / echo_ms,
        "kB per player": (max(memory_kb) - idle_kb) / players,
        "resident MB at each tenth of the run": " ".join(f"{kb / 1000:.0f}" for kb in memory_kb),
        "actions checked in the database": checked,
        "races checked": ended,
        "faults": bad_logs + bad_results,
    }
