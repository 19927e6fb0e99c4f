import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from spiderette_site.backups.saving import save, whole_file


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A new file, like site.jsonl.gz, or - for standard output.")

    def handle(self, *, file: str, **options: Any) -> None:
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not text. Send it to a file: spiderette backup - > site.jsonl.gz")
        try:
            rows = save(sys.stdout.buffer) if file == "-" else _save_as(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stderr.write(
            f"Saved {rows:,} rows. Keep the file private: it holds logins and sealed deals.", str
        )


def _save_as(path: Path) -> int:
    if path.exists():
        raise CommandError(f"{path} already exists. Choose a new name.")
    with whole_file(path) as file:
        return save(file)
