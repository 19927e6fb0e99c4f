"""A throw-away site to put under load, and an independent look at its database."""

import asyncio
import json
import os
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import psutil
import psycopg

from tests.known_answers import winnable
from tests.processes import ROOT, Process, Server, spiderette
from tests.servers import Postgres, Redis

MODE = "spiderette-4"
LINE: list[str] = winnable(MODE)[1]
"""Without the real supply, every game is on a copy of one verified deal, which this line wins."""


class Data:
    """A site's data directory and database."""

    def __init__(self, folder: Path, postgres: Postgres | None = None) -> None:
        self.folder, self.postgres = folder, postgres
        self.env = {"SPIDERETTE_DATA_DIR": str(folder), "DATABASE_URL": postgres.url if postgres else ""}

    def run(self, *args: str) -> str:
        done = spiderette(*args, seconds=1800, **self.env)
        if done.returncode:
            raise RuntimeError(f"spiderette {args[0]} failed:\n{done.stdout}{done.stderr}")
        return str(done.stdout)

    def connect(self) -> closing[Any]:
        if self.postgres:
            return closing(psycopg.connect(self.postgres.url, autocommit=True))
        path = self.folder / "spiderette.sqlite3"
        file = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        file.execute("PRAGMA wal_autocheckpoint=0")  # The site takes its own, and no others are safe.
        return closing(file)

    def query(self, sql: str) -> list[Any]:
        with self.connect() as database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    async def line_of(self, game_id: str) -> list[str]:
        """Reads the line that wins a game, which the site itself would tell nobody yet."""
        sql = (
            f"SELECT line FROM games_deal WHERE id = (SELECT deal_id FROM games_game WHERE id = '{game_id}')"
        )
        [(line,)] = await asyncio.to_thread(self.query, sql)
        return list(line if self.postgres else json.loads(line))

    def moment(self, sql: str) -> float:
        """The one time that the query gives, as a Unix time."""
        [(stored,)] = self.query(sql)
        return (stored if self.postgres else datetime.fromisoformat(f"{stored}Z")).timestamp()

    def stored_logs(self, game_ids: Iterable[str]) -> defaultdict[str, list[str]]:
        """The players' own actions, by game."""
        logs: defaultdict[str, list[str]] = defaultdict(list)
        ids = ", ".join(f"'{game_id}'" for game_id in ("", *game_ids))
        wanted = f"game_id IN ({ids}) AND action != 'expire'"
        for game_id, action in self.query(
            f"SELECT game_id, action FROM games_entry WHERE {wanted} ORDER BY game_id, seq"
        ):
            logs[game_id].append(action)
        return logs


class Site(Data):
    def __init__(
        self,
        running: ExitStack,
        *,
        production: bool,
        servers: Sequence[Sequence[str]],
        real_supply: bool,
    ) -> None:
        """`servers` has the flags of each `serve`. If it is empty, one plain `serve` runs the worker too.

        With `real_supply`, the worker makes every deal.
        """
        folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="spiderette-load-")))
        super().__init__(folder, running.enter_context(Postgres()) if production else None)
        self.real_supply = real_supply
        self.redis = running.enter_context(Redis()) if production else None
        os.environ.update(
            self.env,
            SPIDERETTE_CACHE_DIR=str(ROOT / ".pytest_cache" / "site"),
            SPIDERETTE_RATE_LIMITS="off",
            SPIDERETTE_POOL_SIZE="" if real_supply else "0",
            REDIS_URL=self.redis.url if self.redis else "",
        )
        if servers:
            self.run("migrate")
            self.worker = Process("worker")
            running.callback(self.worker.stop)
        self.servers = []
        for flags in [("--no-worker", "--no-migrate", *each) for each in servers] or [()]:
            self.servers.append(Server(*flags))
            running.callback(self.servers[-1].stop)

    def call(self, script: str) -> str:
        """Runs Python inside the site, with the functions of `populate.py` at hand."""
        script = f"from benchmarks.load.populate import *; {script}"
        return self.run("shell", "--verbosity=0", "--command", script)

    def populate(self, *, players: int, deals: int) -> list[tuple[str, str]]:
        """Makes accounts and stocks the pool. Returns each account's name and token."""
        deals = 0 if self.real_supply else deals + 10  # The worker takes a few for its dailies.
        script = f"populate({players}, {MODE!r}, {deals})" + ("; fill_pool()" if self.real_supply else "")
        return [(name, token) for name, token in map(str.split, self.call(script).splitlines())]


@contextmanager
def temporary_site(
    *, production: bool, servers: Sequence[Sequence[str]] = ((),), real_supply: bool = False
) -> Iterator[Site]:
    with ExitStack() as running:
        yield Site(running, production=production, servers=servers, real_supply=real_supply)


def cpu_seconds(pid: int) -> float:
    return sum(times.user + times.system for times in (each.cpu_times() for each in _with_children(pid)))


def resident_kb(pid: int) -> float:
    return sum(each.memory_info().rss for each in _with_children(pid)) / 1000


def _with_children(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
