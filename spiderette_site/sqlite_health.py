"""SQLite's WAL-reset bug, and finding a damaged file. See https://sqlite.org/wal.html#walresetbug."""

import logging
import sqlite3

from django.db import connection

logger = logging.getLogger(__name__)


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    backports = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < backports.get(version[:2], (3, 51, 3))


def warn_of_wal_reset_bug() -> None:
    """Only a warning: the bug is very rare, and the SQLite of most systems has it."""
    if connection.vendor == "sqlite" and has_wal_reset_bug(sqlite3.sqlite_version_info):
        logger.warning(
            "SQLite %s has a very rare bug that can damage a database, unless your system has patched it. "
            "Keep backups, or use a Python with SQLite 3.51.3 or newer. See docs/hosting/backups.md.",
            sqlite3.sqlite_version,
        )


def file_faults() -> list[str]:
    """What SQLite finds wrong with its own file."""
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check")
        return [f"Database file: {finding}" for (finding,) in cursor.fetchall() if finding != "ok"]
