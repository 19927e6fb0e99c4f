from typing import Any

from django.core.management.commands import migrate

from spiderette_site.upgrades import applied_migrations, migration_lock, refuse_newer


class Command(migrate.Command):
    help = "Bring the database up to this release. `serve` does this by itself, unless told not to."

    def handle(self, *args: Any, **options: Any) -> None:
        with migration_lock():
            refuse_newer(applied_migrations(), "The database")
            super().handle(*args, **options)
