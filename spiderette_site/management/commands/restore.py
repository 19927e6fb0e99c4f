import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from infra.database import DatabaseFault
from spiderette_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Read a backup into an empty database. A backup from SQLite fits PostgreSQL, and the reverse."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A file from `spiderette backup`, or - for standard input.")
        parser.add_argument(
            "--log-everyone-out", action="store_true", help="Restore even under another secret key."
        )

    def handle(self, *, file: str, log_everyone_out: bool, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                rows = restore(source, any_key=log_everyone_out)
        except DatabaseFault as error:
            raise CommandError(f"Cannot write to the database: {error}") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        self.stderr.write(f"Restored {rows:,} rows. `spiderette audit` checks every game.", str)
