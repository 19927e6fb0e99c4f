"""Keeps a site making automatic backups, and checks what they hold."""

import asyncio
import gzip
import time
from pathlib import Path

from benchmarks.load.checks import Acked, acknowledged, count_actions, wrong_logs
from benchmarks.load.crowd import Crowd
from benchmarks.load.temporary_site import Data, Site

_LEFT_SECONDS = 5
"""How long a backup stays, so that the worker sees that it has succeeded."""


class BackupTaker:
    """Takes each finished backup out of its folder. The worker then finds one due again."""

    def __init__(self, site: Site, crowd: Crowd) -> None:
        self.site, self.crowd, self.count = site, crowd, 0
        self.latest = site.folder / "latest.jsonl.gz"
        self._owed_by_latest: Acked = {}
        self._owed_by_next: Acked = {}

    async def keep_taking(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            for path in self.site.folder.glob("backups/site-*-nightly.jsonl.gz"):
                if time.time() - path.stat().st_mtime > _LEFT_SECONDS:
                    self.take(path)
                    await asyncio.to_thread(gzip.decompress, self.latest.read_bytes())

    def take(self, path: Path) -> None:
        # The next cannot begin before this one has gone, so it must hold all that is acknowledged by now.
        self._owed_by_latest, self._owed_by_next = self._owed_by_next, acknowledged(self.crowd)
        path.replace(self.latest)
        self.count += 1

    def check_latest(self) -> tuple[int, list[str]]:
        """Restores and audits the latest. Returns how many actions it owes, and each game that differs."""
        restored = Data(self.site.folder / "restored")
        restored.run("restore", str(self.latest))
        restored.run("audit")
        return count_actions(self._owed_by_latest), wrong_logs(restored, self._owed_by_latest)
