"""The history, the profile and the export of a heavy player, on a real server, at two sizes.

python -m benchmarks.history [--production] [--games 1000000]

One game in a hundred is the heavy player's, spread through the table and over the past year.
"""

import argparse
import statistics
import time
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

import httpx

from benchmarks.load.temporary_site import Site, cpu_seconds, resident_kb, temporary_site

REQUESTS = 31
STALL_SECONDS = 10


def measure(site: Site, games: int) -> dict[str, str]:
    script = f"from benchmarks.history_fill import populate; populate({games})"
    name, session = site.run("shell", "--verbosity=0", "--command", script).split()
    server = site.servers[0]
    half_a_year_ago = urlencode({"p": datetime.now(UTC) - timedelta(days=182)})
    pages = {
        "history": "/history/",
        "history, half a year back": "/history/?"
        + urlencode({"cursor": b64encode(half_a_year_ago.encode())}),
        "history, one mode, won": "/history/?mode=spider-2&outcome=won",
        "history, a filter that nothing matches": "/history/?kind=race",
        "me/games/": "/api/v1/me/games/",
        "profile": f"/players/{name}/",
    }
    with httpx.Client(
        base_url=server.url,
        cookies={"sessionid": session},
        timeout=300,
        follow_redirects=True,
        trust_env=False,
    ) as web:
        figures = {label: _median(web, path, server.process.pid) for label, path in pages.items()}
        return figures | {"export": _export(web, server.process.pid)}


def _median(web: httpx.Client, path: str, pid: int) -> str:
    web.get(path).raise_for_status()
    cpu = cpu_seconds(pid)
    times = [1000 * web.get(path).elapsed.total_seconds() for _ in range(REQUESTS)]
    cpu_ms = 1000 * (cpu_seconds(pid) - cpu) / REQUESTS
    return (
        f"median {statistics.median(times):.0f} ms, fastest {min(times):.0f}, web process's CPU {cpu_ms:.0f}"
    )


def _export(web: httpx.Client, pid: int) -> str:
    """The reader stalls at first, which is when a server that does not wait fills its memory."""
    before, size = resident_kb(pid), 0
    with web.stream("GET", "/api/v1/me/export/jsonl/") as response:
        time.sleep(STALL_SECONDS)
        peak = resident_kb(pid)
        for chunk in response.raise_for_status().iter_bytes(1 << 18):
            size, peak = size + len(chunk), max(peak, resident_kb(pid))
    return f"{size / 1e6:.1f} MB, for which the server grew by {(peak - before) / 1000:.1f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--production", action="store_true", help="PostgreSQL and Redis in place of SQLite.")
    parser.add_argument("--games", type=int, default=1_000_000)
    options = parser.parse_args()
    for games in (options.games // 10, options.games):
        with temporary_site(production=options.production) as site:
            print(f"{games:,} games, {games // 100:,} of them one player's")
            for label, figure in measure(site, games).items():
                print(f"  {label:40} {figure}", flush=True)


if __name__ == "__main__":
    main()
