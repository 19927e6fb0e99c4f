"""A new site as `spiderette serve` starts it, and the requests that its players make."""

import asyncio
import os
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.load.browser import Browser
from tests.processes import ROOT, Server


@contextmanager
def default_settings(*, compiled: bool = True) -> Iterator[Path]:
    """Points new processes at an empty data folder. Unless `compiled`, Numba's cache is empty too."""
    for name in list(os.environ):
        if name.startswith("SPIDERETTE_") or name in ("DATABASE_URL", "REDIS_URL", "NUMBA_CACHE_DIR"):
            del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="spiderette-supply-") as folder:
        os.environ["SPIDERETTE_DATA_DIR"] = folder
        if compiled:
            os.environ["SPIDERETTE_CACHE_DIR"] = str(ROOT / ".pytest_cache" / "site")
        yield Path(folder)


class NewSite:
    def __init__(self, folder: Path) -> None:
        self.folder, self.server = folder, Server()
        self.began = time.monotonic()
        """When the pages first answered."""
        self.browsers: list[Browser] = []

    async def guest(self) -> Browser:
        anonymous = Browser(self.server.url)
        async with anonymous.session:
            token = (await anonymous.call("POST", "guests/"))["token"]
        self.browsers.append(Browser(self.server.url, token))
        return self.browsers[-1]

    async def account(self) -> Browser:
        player = await self.guest()
        await player.call(
            "POST", "accounts/", username=f"player{len(self.browsers)}", password="a long way round"
        )
        return player

    def query(self, sql: str) -> list[Any]:
        with closing(
            sqlite3.connect(self.folder / "spiderette.sqlite3", timeout=30, isolation_level=None)
        ) as file:
            return file.execute(sql).fetchall()

    async def until_stocked(self) -> None:
        """Waits until the worker has stored nothing new for a while."""
        before, sql = None, "SELECT count(*), count(bot_games) FROM games_deal"
        while before != (now := self.query(sql)) or now[0][1] < 6:
            before = now
            await asyncio.sleep(5)

    def processes(self) -> list[psutil.Process]:
        first = psutil.Process(self.server.process.pid)
        return [first, *first.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """Includes the children that have ended."""
        return sum(sum(each.cpu_times()[:4]) for each in self.processes())


@asynccontextmanager
async def new_site(*, compiled: bool = True) -> AsyncIterator[NewSite]:
    with default_settings(compiled=compiled) as folder:
        site = NewSite(folder)
        try:
            yield site
        finally:
            for browser in site.browsers:
                await browser.session.close()
            site.server.stop()
        if "Traceback" in site.server.output:
            raise RuntimeError(site.server.output)


async def timed(player: Browser, path: str, **body: object) -> tuple[float, Any]:
    """Posts, and waits and retries as the pages do. Returns the seconds that it took, and the answer."""
    began = time.monotonic()
    answer = await player.call("POST", path, **body)
    return time.monotonic() - began, answer


async def practise(player: Browser, mode: str, **terms: object) -> float:
    """Takes a deal and resigns. Returns the wait for the deal."""
    wait, game = await timed(player, "games/", mode=mode, **terms)
    await player.call("POST", f"games/{game['id']}/resign/")
    return wait


async def race(players: list[Browser], mode: str) -> float:
    """Starts a race, which everyone then leaves. Returns the wait for the deal."""
    host, *guests = players
    path = f"races/{(await host.call('POST', 'races/', mode=mode))['id']}/"
    for guest in guests:
        await guest.call("POST", f"{path}join/")
    wait, _ = await timed(host, f"{path}start/")
    for player in players:
        await player.call("POST", f"{path}leave/")
    return wait
