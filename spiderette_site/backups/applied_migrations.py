"""Which migrations a database has had, and whether this release knows them."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from spiderette_site.backups.file_format import BackupError


def latest_applied() -> list[tuple[str, str]]:
    """The last migration of each app that has any."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    check_known(applied, "The database")
    nodes = [loader.graph.node_map[key] for key in applied if key in loader.graph.node_map]
    return sorted(
        node.key
        for node in nodes
        if not any(child.key in applied and child.key[0] == node.key[0] for child in node.children)
    )


def check_known(migrations: Iterable[tuple[str, str]], whose: str) -> None:
    if unknown := sorted(set(migrations) - MigrationLoader(None).disk_migrations.keys()):
        name = ".".join(unknown[0])
        raise BackupError(f"{whose} comes from a newer Spiderette, with migration {name}. Upgrade first.")
