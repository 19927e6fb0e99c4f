"""The moments at which a crowd does one thing together. One more player moves all along, and is timed."""

import asyncio
import gc
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count, cycle

import aiohttp

from benchmarks.load.browser import Browser
from benchmarks.load.client import spread
from benchmarks.load.temporary_site import LINE, MODE, Site, cpu_seconds
from benchmarks.load.yardstick import Yardstick, yardstick

ATTEMPT = f"daily/today/{MODE}/attempt/?cards=socket"
Report = dict[str, object]


class Stage:
    def __init__(self, site: Site, running: AsyncExitStack, stock: Yardstick) -> None:
        self.site, self.server, self.running, self.stock = site, site.servers[0], running, stock
        tokens = [token for _, token in site.populate(players=1010, deals=2100)]
        self.tokens, self.bystanders = tokens[:1000], tokens[1000:]
        self.report: dict[str, Report] = {}

    def browser(self, token: str = "") -> Browser:
        browser = Browser(self.server.url, token)
        self.running.push_async_callback(browser.session.close)
        return browser

    def accounts(self, number: int) -> list[Browser]:
        return [self.browser(token) for token in self.tokens[:number]]

    async def measure(
        self,
        name: str,
        crowd: Sequence[Browser],
        act: Callable[[Browser], Awaitable[object]],
        *,
        within: float = 0,
        watched: bool = True,
        requests: int = 0,
    ) -> Report:
        """Has each of the crowd act once, at moments spread evenly over `within` seconds.

        If the act is an arrival of so many `requests` and a socket, it is also compared with stock Django.
        """

        async def timed(index: int, browser: Browser) -> float:
            due = began + within * index / len(crowd)
            await asyncio.sleep(due - time.monotonic())
            await act(browser)
            return time.monotonic() - due

        report = self.report[name] = {}
        stock_ms = await self.stock.arrival_ms(requests) if requests else 0
        gc.freeze()
        async with AsyncExitStack() as watching:
            if watched:
                await watching.enter_async_context(self._bystander(report))
            began, before = time.monotonic(), cpu_seconds(self.server.process.pid)
            waits = await asyncio.gather(*(timed(index, browser) for index, browser in enumerate(crowd)))
            cpu_ms = 1000 * (cpu_seconds(self.server.process.pid) - before) / len(crowd)
        report |= {
            "wait ms": spread(waits),
            "CPU ms each": round(cpu_ms, 1),
            "told to wait": sum(browser.turned_away for browser in crowd),
        }
        if requests:
            stock_ms = (stock_ms + await self.stock.arrival_ms(requests)) / 2
            report["times stock Django"] = round(cpu_ms / stock_ms, 2)
        return report

    @asynccontextmanager
    async def _bystander(self, report: Report) -> AsyncIterator[None]:
        browser, moves, requests = self.browser(self.bystanders.pop()), [], []
        # A practice game would start the process for hints, whose CPU time would count against the crowd.
        await browser.connect(f"games/{(await browser.call('POST', ATTEMPT))['id']}/")
        actions, seqs, over = cycle([LINE[0], "undo"]), count(1), False

        async def repeat(act: Callable[[], Awaitable[object]], times: list[float], pause: float) -> None:
            while not over or len(times) < 2:
                began = time.monotonic()
                await act()
                times.append(time.monotonic() - began)
                await asyncio.sleep(pause)

        async with asyncio.TaskGroup() as group:
            group.create_task(repeat(lambda: browser.act(next(seqs), next(actions)), moves, 0.1))
            group.create_task(repeat(lambda: browser.call("GET", "me/streak/"), requests, 0.5))
            yield
            over = True
        report |= {"another's move ms": spread(moves), "another's request ms": spread(requests)}


async def _practise(browser: Browser) -> str:
    game = await browser.call("POST", "games/", mode=MODE)
    await browser.connect(f"games/{game['id']}/")
    return game["id"]


async def daily(stage: Stage) -> None:
    """500 new browsers open the daily within 10 s, and later end their games within 5 s."""
    crowd, clocks = [stage.browser() for _ in range(500)], []

    async def arrive(browser: Browser) -> None:
        await browser.visit("/")
        await browser.call("POST", "guests/")
        game = await browser.call("POST", ATTEMPT)
        await browser.visit(f"/games/{game['id']}/")
        clocks.append((await browser.connect(f"games/{game['id']}/"))["elapsed_ms"] / 1000)

    async def end(browser: Browser) -> None:
        await browser.act(1, "resign")
        await browser.call("GET", f"leaderboards/daily/today/{MODE}/me/")

    await arrive(first := stage.browser())
    requests = 4 + len(first.files)
    report = await stage.measure("500 browsers arrive in 10 s", crowd, arrive, within=10, requests=requests)
    report |= {"clock at the first table, ms": spread(clocks), "static files": len(crowd[0].files)}
    await stage.measure("They end their games in 5 s", crowd, end, within=5)


async def entering(stage: Stage) -> None:
    async def enter(browser: Browser) -> None:
        await browser.visit("/", with_files=False)
        await browser.call("POST", "guests/")
        await browser.connect(f"games/{(await browser.call('POST', ATTEMPT))['id']}/")

    await enter(stage.browser())
    await stage.measure("300 guests enter at once", [stage.browser() for _ in range(300)], enter, requests=3)


async def resigning(stage: Stage) -> None:
    async def resign(browser: Browser) -> None:
        await browser.act(1, "deal")
        await browser.act(2, "resign")

    crowd = stage.accounts(300)
    for browser in crowd:
        await browser.connect(f"games/{(await browser.call('POST', ATTEMPT))['id']}/")
    await stage.measure("300 accounts deal and resign at once", crowd, resign)


async def signing_up(stage: Stage) -> None:
    names = (f"newcomer{number}" for number in count())
    await stage.measure(
        "300 sign up at once",
        [stage.browser() for _ in range(300)],
        lambda browser: browser.call("POST", "accounts/", username=next(names), password="a long walk home"),
    )


async def hints(stage: Stage) -> None:
    crowd = stage.accounts(1000)
    for browser in crowd:
        await _practise(browser)
    await crowd[0].act(1, "hint")
    await _practise(crowd[0])
    await stage.measure("1,000 ask for a hint at once", crowd, lambda browser: browser.act(1, "hint"))


async def returning(stage: Stage) -> None:
    """Timed from when the restarted server listens."""
    crowd = stage.accounts(1000)
    games = {browser: await _practise(browser) for browser in crowd}

    async def play(browser: Browser) -> None:
        for seq, action in enumerate(LINE[:30], 1):
            await browser.act(seq, action)

    async def come_back(browser: Browser) -> None:
        while True:
            with suppress(aiohttp.ClientError):
                await browser.visit("/healthz", with_files=False)
                assert (await browser.connect(f"games/{games[browser]}/"))["seq"] == 30
                return
            await asyncio.sleep(random.random())

    await asyncio.gather(*map(play, crowd))
    await asyncio.to_thread(stage.server.stop)
    await asyncio.to_thread(stage.server.start)
    await stage.measure("1,000 return after a restart", crowd, come_back, watched=False)


async def filling(stage: Stage) -> None:
    crowd = stage.accounts(1000)
    made = await crowd[0].call("POST", "tournaments/", name="Load", format="live", modes=[MODE])
    path = f"tournaments/{made['id']}/"

    async def join(browser: Browser) -> None:
        await browser.visit(f"/{path}", with_files=False)
        await browser.connect(path)
        await browser.call("POST", f"{path}join/")

    await stage.measure("A tournament of 1,000 fills in 60 s", crowd, join, within=60)


MOMENTS = {
    each.__name__: each for each in (daily, entering, resigning, signing_up, hints, returning, filling)
}


async def measure_moments(site: Site, names: Sequence[str]) -> Report:
    async with yardstick() as stock, AsyncExitStack() as running:
        stage = Stage(site, running, stock)
        for name in names or MOMENTS:
            async with asyncio.timeout(600):
                await MOMENTS[name](stage)
            await running.aclose()
    site.run("audit")
    return {**stage.report, "faults": []}
