"""Looks after SQLite's files: takes the checkpoints, keeps the files private, and checks them for damage.

A checkpoint copies the write-ahead log into the main file. Before version 3.51.3, SQLite can lose
commits that are made during a checkpoint (https://sqlite.org/wal.html#walresetbug), and most Pythons come
with such a version. So its automatic checkpoints are off, and ours are taken while no commit is possible.
"""

import logging
import sqlite3
import stat
import threading
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

logger = logging.getLogger(__name__)

LARGEST_LOG_BYTES = 4 * 1024 * 1024
_LOOK_EVERY_SECONDS = 0.5

_PRAGMAS = {
    "journal_mode": "WAL",
    "synchronous": "FULL",
    # On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    "fullfsync": "ON",
    "wal_autocheckpoint": 0,
    # After a checkpoint the log shrinks to this size, so a larger file means that the next one is due.
    "journal_size_limit": LARGEST_LOG_BYTES,
}
SETUP = "; ".join(f"PRAGMA {name}={value}" for name, value in _PRAGMAS.items())
"""What every connection runs first."""


def look_after_files(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Makes the files private and starts taking checkpoints, when this process first connects."""
    if connection.vendor == "sqlite":
        _look_after(str(connection.settings_dict["NAME"]))


@cache
def _look_after(name: str) -> None:
    for path in (Path(name), Path(f"{name}-wal"), Path(f"{name}-shm")):
        # Only a file's owner may change who reads it.
        with suppress(FileNotFoundError, PermissionError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & stat.S_IRWXU)
    threading.Thread(target=_keep_log_short, args=[Path(name).resolve()], daemon=True).start()


def _keep_log_short(database: Path) -> None:
    copied_up_to, never = None, threading.Event()
    while not never.wait(_LOOK_EVERY_SECONDS):
        try:
            log = Path(f"{database}-wal").stat()
            if log.st_size > LARGEST_LOG_BYTES and log.st_mtime_ns != copied_up_to and checkpoint(database):
                copied_up_to = log.st_mtime_ns
        except FileNotFoundError:
            pass  # SQLite removes the log when its last connection closes.
        except sqlite3.Error as fault:
            # The log keeps everything meanwhile. A full disk is reported by the writes that it refuses.
            logger.debug("A checkpoint has to wait (%s).", fault)


def checkpoint(database: Path) -> bool:
    """Copies the log into the main file. Returns False if a long read, such as a backup, held some back."""
    with closing(_connect(database)) as guard, closing(_connect(database)) as copier:
        # This takes the write lock, until the connection closes.
        guard.execute("BEGIN IMMEDIATE")
        busy, pages, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return bool(not busy and copied == pages)


def _connect(database: Path) -> sqlite3.Connection:
    opened = sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True, timeout=10, isolation_level=None)
    opened.executescript(SETUP)
    return opened


def file_faults() -> list[str]:
    """Lists the damage that SQLite finds in its own file."""
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check")
        return [f"Database file: {finding}" for (finding,) in cursor.fetchall() if finding != "ok"]
