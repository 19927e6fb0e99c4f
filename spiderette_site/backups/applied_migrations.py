"""Finds which migrations a database has had."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from spiderette_site.upgrades import refuse_newer


def latest_applied() -> list[tuple[str, str]]:
    """Returns the last migration of each app that has any."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    refuse_newer(applied, "The database")
    nodes = [loader.graph.node_map[key] for key in applied if key in loader.graph.node_map]
    return sorted(
        node.key
        for node in nodes
        if not any(child.key in applied and child.key[0] == node.key[0] for child in node.children)
    )
