"""A crowd for an hour, with races, the daily and tournaments all turning over. Memory should level off."""

import asyncio
import random
from collections import Counter

from benchmarks.load.browser import Browser
from benchmarks.load.checks import check_actions, check_results, wrong_logs
from benchmarks.load.client import Client, spread
from benchmarks.load.crowd import SEATS, Crowd
from benchmarks.load.temporary_site import LINE, MODE, Site, resident_kb

PACE = 0.5
"""Actions a second, for each player."""
SAMPLES = 12


class Others:
    """Those who play the daily, each as a new guest, and the field of one tournament after another."""

    def __init__(self, site: Site) -> None:
        self.site, self.url, self.rng = site, site.servers[0].url, random.Random(1)
        self.done: Counter[str] = Counter()
        self.acked: dict[str, tuple[int, list[str]]] = {}

    async def keep_playing_dailies(self) -> None:
        await asyncio.sleep(self.rng.random() * len(LINE) / PACE)
        while True:
            browser = Browser(self.url)
            async with browser.session:
                await browser.visit("/")
                await browser.call("POST", "guests/")
                game = await browser.call("POST", f"daily/today/{MODE}/attempt/?cards=socket")
                await browser.visit(f"/games/{game['id']}/")
                await self._play(browser, game["id"])
                await browser.call("GET", f"leaderboards/daily/today/{MODE}/me/")
            self.done["dailies"] += 1

    async def keep_holding_tournaments(self, tokens: list[str]) -> None:
        while True:
            organiser = Browser(self.url, tokens[0])
            async with organiser.session, asyncio.TaskGroup() as group:
                terms = {"name": "Soak", "format": "live", "modes": [MODE] * 2, "break_seconds": 10}
                path = f"tournaments/{(await organiser.call('POST', 'tournaments/', **terms))['id']}/"
                for token in tokens:
                    joined = asyncio.Event()
                    group.create_task(self._take_part(path, token, joined))
                    await joined.wait()
                await organiser.call("POST", f"{path}start/")
            self.done["tournaments"] += 1

    async def _take_part(self, path: str, token: str, joined: asyncio.Event) -> None:
        page, table = Browser(self.url, token), Browser(self.url, token)
        async with page.session, table.session, asyncio.TaskGroup() as group:
            await page.call("POST", f"{path}join/")
            frame, games = await page.connect(path), {None}
            joined.set()
            while frame["phase"] != "finished":
                if frame["game"] not in games:
                    games.add(frame["game"])
                    group.create_task(self._play(table, frame["game"]))
                frame = await page.receive()

    async def _play(self, browser: Browser, game_id: str) -> None:
        state = await browser.connect(f"games/{game_id}/")
        while state["status"] == "waiting":
            state = await browser.receive()
        line = await self.site.line_of(game_id)
        plan = line if self.rng.random() < 0.5 else [*line[: self.rng.randrange(len(line))], "resign"]
        for seq, action in enumerate(plan, 1):
            await asyncio.sleep(2 * self.rng.random() / PACE)
            await browser.act(seq, action)
            self.acked[game_id] = seq, plan
        await browser.socket.close()


async def soak(site: Site, *, players: int, seconds: int) -> dict[str, object]:
    """Three fifths race, a fifth plays the daily, and a fifth plays tournaments."""
    server, fifth = site.servers[0], players // 5
    racers = (players - 2 * fifth) // SEATS * SEATS
    population = site.populate(players=racers + fifth, deals=0)
    crowd = Crowd(Client([server.url]), population[:racers], pace=PACE, seed=1, supplied_by=site)
    others = Others(site)
    memory_kb = []
    async with crowd.racing(), asyncio.TaskGroup() as group:
        tasks = [group.create_task(others.keep_playing_dailies()) for _ in range(players - racers - fifth)]
        tasks.append(
            group.create_task(others.keep_holding_tournaments([token for _, token in population[racers:]]))
        )
        for _ in range(SAMPLES):
            await asyncio.sleep(seconds / SAMPLES)
            memory_kb.append(resident_kb(server.process.pid))
        for task in tasks:
            task.cancel()
    checked, bad_logs = await check_actions(site, crowd)
    ended, bad_results = check_results(site, crowd)
    site.run("audit")
    return {
        "resident MB at each twelfth of the run": " ".join(f"{kb / 1000:.0f}" for kb in memory_kb),
        "racers' ack ms": spread(crowd.ack_seconds),
        "racers' sockets dropped": crowd.reconnections,
        "wait for a race to start, ms": spread(crowd.start_seconds),
        "races": ended,
        **others.done,
        "actions checked in the database": checked + sum(count for count, _ in others.acked.values()),
        "faults": bad_logs + bad_results + wrong_logs(site, others.acked),
    }
