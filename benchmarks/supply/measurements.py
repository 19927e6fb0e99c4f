"""One function for each measurement. `seconds` is the length of those that could go on for ever."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from itertools import cycle

import aiohttp

from benchmarks.load.browser import Browser
from benchmarks.load.client import spread
from benchmarks.supply.new_site import default_settings, new_site, practise, race, timed
from games.engine import MODES
from tests.processes import spiderette

Report = dict[str, object]

MODE = "spiderette-4"
CROWD, RACE_SIZE, SECONDS_A_GAME = 1000, 4, 240


def _rates(*, graded: bool, seconds: float) -> Report:
    script = (
        f"from benchmarks.supply.rates import print_rates; print_rates(graded={graded}, seconds={seconds})"
    )
    with default_settings():
        spiderette("migrate").check_returncode()
        done = spiderette("shell", "--verbosity=0", "--command", script, seconds=3600)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return dict(json.loads(done.stdout))


async def practice_deals(seconds: int) -> Report:
    return _rates(graded=False, seconds=seconds / 20)


async def fair_deals(seconds: int) -> Report:
    return _rates(graded=True, seconds=seconds / 2)


async def first_deal(seconds: int) -> Report:
    """With nothing compiled. It asks ten times a second, to leave out a page's pause between tries."""
    async with new_site(compiled=False) as site:
        player = await site.guest()
        while True:
            async with player.session.post("/api/v1/games/", json={"mode": MODE}) as answer:
                if answer.status != 503:
                    answer.raise_for_status()
                    return {
                        "seconds from the pages to the first deal": time.monotonic() - site.began,
                        "the worker's CPU seconds": sum(
                            sum(each.cpu_times()[:2]) for each in site.processes()[1:]
                        ),
                    }
            await asyncio.sleep(0.1)


async def a_class(seconds: int) -> Report:
    """Thirty pupils ask as soon as the pages answer, with nothing compiled."""
    async with new_site(compiled=False) as site:
        pupils = [await site.guest() for _ in range(30)]
        waits = [
            wait for wait, _ in await asyncio.gather(*(timed(each, "games/", mode=MODE) for each in pupils))
        ]
    return {"seconds from the first pupil's deal to the last's": max(waits) - min(waits)}


async def a_crowd(seconds: int) -> Report:
    """It starts on a site that has only its smallest stocks. Players resign at once, and make no moves."""
    rng, waits = random.Random(1), list[float]()

    async def keep_playing(group: list[Browser], mode: str) -> None:
        due = rng.uniform(0, SECONDS_A_GAME)
        while due < seconds:
            await asyncio.sleep(began + due - time.monotonic())
            wait = await (race(group, mode) if len(group) > 1 else practise(group[0], mode))
            waits.extend([wait] * len(group))
            due += SECONDS_A_GAME

    async with new_site() as site:
        players = [await site.guest() for _ in range(CROWD)]
        groups = [players[start : start + RACE_SIZE] for start in range(0, CROWD // 2, RACE_SIZE)]
        groups += [[player] for player in players[CROWD // 2 :]]
        await site.until_stocked()
        began = time.monotonic()
        await asyncio.gather(*map(keep_playing, groups, cycle(MODES)))
    quick = sum(wait < 1 for wait in waits)
    return {"games": len(waits), "waited under 1 s, %": 100 * quick / len(waits), "wait ms": spread(waits)}


async def a_loop(seconds: int) -> Report:
    """One guest takes every kind of deal as fast as the limits allow, while newcomers play the same mode."""
    taken = 0

    async def loop(take: Callable[[], Awaitable[object]]) -> None:
        nonlocal taken
        while True:
            try:
                await take()
                taken += 1
            except aiohttp.ClientResponseError as error:
                if error.status != 429:
                    raise
                await asyncio.sleep(1)

    async def race_a_bot() -> None:
        path = f"races/{(await looping.call('POST', 'races/ghost/', mode=MODE, bot=True))['id']}/"
        await looping.call("POST", f"{path}leave/")

    async def tournament(organiser: Browser, rival: Browser) -> float:
        made = await organiser.call("POST", "tournaments/", name="Cup", format="live", modes=[MODE])
        path = f"tournaments/{made['id']}/"
        for player in (organiser, rival):
            await player.call("POST", f"{path}join/")
        began = time.monotonic()
        await organiser.call("POST", f"{path}start/")
        while (await organiser.call("GET", path))["phase"] == "upcoming":
            await asyncio.sleep(0.1)
        return time.monotonic() - began

    waits: dict[str, list[float]] = {"practice": [], "race": [], "tournament": [], "daily": []}
    async with new_site() as site, asyncio.TaskGroup() as group:
        await site.until_stocked()
        looping = await site.guest()
        takes = [
            lambda: practise(looping, MODE),
            lambda: practise(looping, MODE, difficulty="easy"),
            race_a_bot,
        ]
        loops = [group.create_task(loop(take)) for take in takes]
        until = time.monotonic() + seconds / 2
        while time.monotonic() < until:
            await asyncio.sleep(5)
            one, other = await site.account(), await site.guest()
            waits["practice"].append(await practise(one, MODE))
            waits["race"].append(await race([one, other], MODE))
            waits["tournament"].append(await tournament(one, other))
            waits["daily"].append((await timed(one, f"daily/today/{MODE}/attempt/"))[0])
        for task in loops:
            task.cancel()
    longest = {f"others' longest wait for a {name}, s": max(each) for name, each in waits.items()}
    return {"deals that the loop got": taken, "tries of each kind": len(waits["race"]), **longest}


async def an_assist(seconds: int) -> Report:
    """Asks "Can I still win?" in each mode, with the graded deals thrown away before each question."""
    waits = []
    async with new_site() as site:
        player = await site.guest()
        await site.until_stocked()
        for mode in [*MODES] * 3:
            path = f"games/{(await player.call('POST', 'games/', mode=mode))['id']}/"
            table = await player.connect(path)
            await player.act(table["seq"] + 1, "deal")
            await player.socket.close()
            site.query("DELETE FROM games_deal WHERE claimed_at IS NULL AND difficulty != ''")
            await asyncio.sleep(1)
            began = time.monotonic()
            await player.call("POST", f"{path}assist/", question="can_win")
            while (await player.call("GET", f"{path}assist/"))["status"] != "done":
                await asyncio.sleep(0.1)
            waits.append(time.monotonic() - began)
    return {"questions": len(waits), "wait ms": spread(waits)}


async def at_rest(seconds: int) -> Report:
    """With nothing compiled and no visitor. The site rests once only its web process and worker are left."""
    async with new_site(compiled=False) as site:
        await asyncio.sleep(10)
        while len(site.processes()) > 2:
            await asyncio.sleep(1)
        rested, cpu = time.monotonic(), site.cpu_seconds()
        await asyncio.sleep(30)
        return {
            "seconds until at rest": rested - site.began,
            "CPU seconds until then": cpu,
            "share of a core at rest, %": 100 * (site.cpu_seconds() - cpu) / (time.monotonic() - rested),
            "MB (PSS) at rest": sum(each.memory_full_info().pss for each in site.processes()) / 1e6,
        }


MEASUREMENTS: dict[str, Callable[[int], Awaitable[Report]]] = {
    "practice": practice_deals,
    "fair": fair_deals,
    "class": a_class,
    "first": first_deal,
    "crowd": a_crowd,
    "loop": a_loop,
    "assist": an_assist,
    "rest": at_rest,
}
