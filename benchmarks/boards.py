"""How quickly boards, ranks, the history and a club answer on a large site, and on one a tenth of its size.

    python -m benchmarks.boards [--postgres postgres://SUPERUSER@HOST/postgres] [--players 100000]

Two real servers are asked in turn over HTTP by a player who is logged in, so noise falls on both alike.
The filled databases are kept until the day ends or a migration changes; `--drop` removes them.
"""

import argparse
import hashlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

from tests.processes import ROOT, Server, environment

MODE = "spiderette-1"
MOST_MS, MOST_GROWTH = 50, 2
FILLED_APPS = (
    "accounts",
    "backlog",
    "games",
    "daily",
    "leaderboards",
    "clubs",
    "races",
    "tournaments",
    "duels",
)
AFTER_A_RESULT = "Club: today, first to look after a result"
KEPT = Path(tempfile.gettempdir()) / "spiderette-boards"


class Site:
    """A filled database, and the environment that opens it."""

    def __init__(self, players: int, postgres: str | None) -> None:
        self.players, self.postgres = players, postgres
        self.name = f"spiderette_boards_{players}"
        self.folder = KEPT / f"{'postgresql' if postgres else 'sqlite'}-{players}"
        url = urlsplit(postgres)._replace(path=self.name).geturl() if postgres else ""
        self.env = {"SPIDERETTE_DATA_DIR": self.folder, "DATABASE_URL": url, "SPIDERETTE_RATE_LIMITS": "off"}

    def drop(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._administer(f"DROP DATABASE IF EXISTS {self.name}")

    def filled(self) -> dict[str, str]:
        """The largest board's day, a player's cookie, and their club."""
        files = sorted(path for app in FILLED_APPS for path in ROOT.glob(f"{app}/migrations/0*.py"))
        migrations = b"".join(path.read_bytes() for path in files)
        note = self.folder / f"{datetime.now(UTC):%F}-{hashlib.sha256(migrations).hexdigest()[:12]}.json"
        if not note.exists():
            print(f"Filling {self.folder.name}…", file=sys.stderr)
            self.drop()
            self._administer(f"CREATE DATABASE {self.name}")
            env = environment(**self.env) | {"DJANGO_SETTINGS_MODULE": "spiderette_site.settings"}
            fill = ["nice", sys.executable, "-m", "benchmarks.boards_fill", str(self.players)]
            note.write_bytes(
                subprocess.run(fill, env=env, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
            )
        return json.loads(note.read_text())

    def _administer(self, sql: str) -> None:
        if self.postgres:
            with psycopg.connect(self.postgres, autocommit=True) as connection:
                connection.execute(sql)


def paths(client: httpx.Client, day: str, players: int) -> dict[str, str]:
    def page(board: str, depth: float, query: str = "") -> str:
        count = client.get(f"/api/v1/leaderboards/{board}?{query}").json()["count"]
        return f"/leaderboards/{board}?{query}page={int((count - 1) * depth) // 50 + 1}"

    daily = f"daily/{day}/{MODE}/"
    return {
        "Day, first page": page(daily, 0),
        "Day, middle page": page(daily, 0.5),
        "Day, last full page (one long tie)": page(daily, 0.995),
        "Day by time, middle page": page(daily, 0.5, "by=time&"),
        "Day, clean only, middle page": page(daily, 0.5, "by=clean&"),
        "Week, middle page": page(f"week/{day}/{MODE}/", 0.5),
        "Month, middle page": page(f"month/{day}/{MODE}/", 0.5),
        "All time, middle page": page(f"all-time/{MODE}/", 0.5),
        "Streaks, middle page (long ties)": page("streaks/", 0.5),
        "Ratings, first page": f"/leaderboards/ratings/{MODE}/",
        "Ratings, middle page": f"/leaderboards/ratings/{MODE}/?page={players // 100}",
        "API: day, middle page": "/api/v1" + page(daily, 0.5),
        "API: own rank, percentile and chart": f"/api/v1/leaderboards/{daily}me/",
        "A day's page": f"/{daily}",
        "Archive": f"/daily/archive/{day[:7]}/",
        "History": "/history/",
        "History of daily wins": "/history/?kind=daily&outcome=won",
    }


def club_paths(note: dict[str, str]) -> dict[str, str]:
    club, day = f"/clubs/{note['club']}/", note["day"]
    return {
        "Club: today": club,
        AFTER_A_RESULT: club,
        "Club: a day's board, middle page": f"{club}daily/{day}/{MODE}/?page=10",
        "Club: season, middle page": f"{club}seasons/?page=10",
        "Club: members, middle page": f"{club}members/?page=10",
        "Club: head to head": f"{club}members/{note['rival']}/",
        "Club: invite": f"{club}invite/",
        "Club: manage": f"{club}manage/",
        "Club: members as CSV": f"{club}members.csv",
        "API: club's day, middle page": f"/api/v1{club}daily/{day}/{MODE}/?page=10",
        "API: club's members, middle page": f"/api/v1{club}members/?page=10",
        "Duels": "/duels/",
        "A rivalry": f"/duels/rivals/{note['rival']}/",
        "Home": "/",
    }


class Newcomer:
    """The club's last member: a guest, who is replaced whenever the benchmark needs a fresh result."""

    def __init__(self, url: str, note: dict[str, str]) -> None:
        self.url, self.note, self.headers = url, note, {}
        self.arrive()

    def arrive(self) -> None:
        self.leave()
        self.headers = {"Authorization": f"Bearer {self._ask('POST', 'guests/').json()['token']}"}
        self._ask("POST", "clubs/join/", code=self.note["code"])
        # Reading the club counts the change of members, which leaves only the result to be counted.
        self._ask("GET", f"clubs/{self.note['club']}/seasons/")
        game = self._ask("POST", f"daily/today/{MODE}/attempt/").json()
        self._ask("POST", f"games/{game['id']}/resign/")

    def leave(self) -> None:
        if self.headers:
            self._ask("POST", f"clubs/{self.note['club']}/leave/")
            self.headers = {}

    def _ask(self, method: str, path: str, **body: str) -> httpx.Response:
        url = f"{self.url}/api/v1/{path}"
        answer = httpx.request(method, url, json=body, headers=self.headers, trust_env=False, verify=False)
        return answer.raise_for_status()


def milliseconds(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    client.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def measure(sites: list[Site], repeats: int, only: str) -> bool:
    """Prints a table of medians, and says whether every target is met."""
    notes, met = [site.filled() for site in sites], True
    with ExitStack() as stack:
        visits, newcomers = [], []
        for site, note in zip(sites, notes, strict=True):
            server = Server("--no-worker", "--no-migrate", **site.env)
            stack.callback(server.stop)
            client = httpx.Client(base_url=server.url, headers={"Cookie": note["cookie"]}, trust_env=False)
            visits.append(
                (stack.enter_context(client), paths(client, note["day"], site.players) | club_paths(note))
            )
            newcomers.append(Newcomer(server.url, note))
            stack.callback(newcomers[-1].leave)
            client.get("/api/v1/me/streak/").raise_for_status()
        sizes = " | ".join(f"{site.players:,}" for site in sites)
        print(f"| Median of {repeats}, ms | {sizes} | Growth | Server's CPU, mean |\n" + "|---" * 5 + "|")
        larger = psutil.Process(server.process.pid)
        for label in (label for label in visits[0][1] if only.lower() in label.lower()):
            rounds, cpu = [], 0.0
            for _ in range(repeats):
                for newcomer in newcomers if label == AFTER_A_RESULT else ():
                    newcomer.arrive()
                before = sum(larger.cpu_times()[:2])
                rounds.append([milliseconds(client, own[label]) for client, own in visits])
                cpu += 1000 * (sum(larger.cpu_times()[:2]) - before) / repeats
            small, large = map(statistics.median, zip(*rounds, strict=True))
            met &= large <= MOST_MS and large / small <= MOST_GROWTH
            print(f"| {label} | {small:.1f} | {large:.1f} | {large / small:.2f}× | {cpu:.1f} |", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--postgres", help="A server on which to make two databases. Default: SQLite.")
    parser.add_argument(
        "--players", type=int, default=100_000, help="On one board; ten times as many in all."
    )
    parser.add_argument("--repeats", type=int, default=31)
    parser.add_argument("--only", default="", help="Measure the rows whose label holds this word.")
    parser.add_argument("--drop", action="store_true")
    options = parser.parse_args()
    KEPT.mkdir(exist_ok=True)
    os.environ["SPIDERETTE_DATA_DIR"] = str(KEPT)
    sites = [Site(players, options.postgres) for players in (options.players // 10, options.players)]
    if options.drop:
        for site in sites:
            site.drop()
    elif not measure(sites, options.repeats, options.only):
        sys.exit(f"A page took over {MOST_MS} ms, or grew more than {MOST_GROWTH}×.")


if __name__ == "__main__":
    main()
