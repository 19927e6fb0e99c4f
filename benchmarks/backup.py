"""CPU time and peak memory of `backup` and `restore`: python -m benchmarks.backup [--entries N]"""

import argparse
import os
import subprocess
import sys
import tempfile

from tests.processes import ROOT, command_line, environment
from tests.servers import Postgres

FILL = """
from django.db import connection
from tests.factories import game
connection.cursor().execute(
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %s) "
    "INSERT INTO games_entry (game_id, seq, action, at_ms) SELECT %s, i, 'hint', i FROM n",
    [{entries}, game().pk],
)
"""


def measure(label: str, *arguments: str, **env: str) -> None:
    process = subprocess.Popen(command_line(*arguments), env=environment(**env), cwd=ROOT)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed.")
    print(f"{label:24}{used.ru_utime + used.ru_stime:6.1f} s CPU{used.ru_maxrss // 1024:6} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    entries = parser.parse_args().entries
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        first = {"SPIDERETTE_DATA_DIR": f"{folder}/1", "DATABASE_URL": ""}
        second = {"SPIDERETTE_DATA_DIR": f"{folder}/2", "DATABASE_URL": postgres.url}
        third = {"SPIDERETTE_DATA_DIR": f"{folder}/3", "DATABASE_URL": ""}
        measure("migrate, for comparison", "migrate", "-v0", **first)
        measure(f"fill {entries:,} entries", "shell", "-v0", "-c", FILL.format(entries=entries), **first)
        measure("backup from SQLite", "backup", f"{folder}/1.gz", **first)
        measure("restore to PostgreSQL", "restore", f"{folder}/1.gz", **second)
        measure("backup from PostgreSQL", "backup", f"{folder}/2.gz", **second)
        measure("restore to SQLite", "restore", f"{folder}/2.gz", **third)


if __name__ == "__main__":
    main()
