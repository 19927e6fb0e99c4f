"""The disk that a year of play takes: python -m benchmarks.year [--players 20] [--days 365]

Every day, each player plays the daily and two practice games on deals of their own, of 150 moves each.
The games are started and ended as on a real site, but the moves in their logs are random.
Fewer days are scaled to a year.
"""

import argparse
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.processes import ROOT, spiderette


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("--days", type=int, default=365)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> None:
            places = {"SPIDERETTE_DATA_DIR": folder, "SPIDERETTE_CACHE_DIR": ROOT / ".pytest_cache" / "site"}
            done = spiderette(*command, seconds=7200, DATABASE_URL="", SPIDERETTE_RATE_LIMITS="off", **places)
            if done.returncode:
                raise RuntimeError(done.stderr)

        def sizes(backup: Path) -> tuple[int, int]:
            run("backup", str(backup))
            with closing(sqlite3.connect(Path(folder, "spiderette.sqlite3"))) as database:
                query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                return database.execute(query).fetchone()[0], backup.stat().st_size

        run("migrate")
        empty = sizes(Path(folder, "empty.gz"))
        run("shell", "-c", f"from benchmarks.year_fill import play; play({options.players}, {options.days})")
        full = sizes(Path(folder, "full.gz"))
    for name, before, after in zip(("The database", "One backup"), empty, full, strict=True):
        print(f"{name}: {(before + (after - before) * 365 / options.days) / 1e6:.0f} MB after a year")


if __name__ == "__main__":
    main()
