"""Refuses a database from a newer release, and lets only one process migrate at a time."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from infra.database import DatabaseFault
from spiderette_site import __version__

_ADVISORY_LOCK = 0x5350_4944
"""Any number that no other program on this database locks."""


@contextmanager
def migration_lock() -> Iterator[None]:
    """Waits until no other process is migrating this database, and makes the others wait meanwhile."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
    else:
        # A transaction's lock, since a connection pooler would hand a session's lock to another client.
        with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, holder.cursor() as cursor:
            holder.set_autocommit(False)
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            try:
                yield
            finally:
                holder.rollback()


@cache
def known_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).disk_migrations)


def applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def refuse_newer(migrations: Iterable[tuple[str, str]], whose: str) -> None:
    """Raises an error for the operator if a database or a backup has a migration that this release lacks."""
    if unknown := sorted(set(migrations) - known_migrations()):
        raise CommandError(
            f"{whose} comes from a newer Spiderette, with migration {'.'.join(unknown[0])}, and this is "
            f"{__version__}. Upgrade first, or restore a backup that this release made."
        )


def refuse_newer_database() -> None:
    """Refuses this site's database if a newer release has migrated it. An unreachable one passes."""
    with suppress(DatabaseFault), migration_lock():
        refuse_newer(applied_migrations(), "The database")
    connection.close()
