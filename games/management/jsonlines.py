"""The base class of the commands that answer each JSON document with one line."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.deals.reading import decode_text, documents, position_in
from games.engine import BadNotation, Position


class JSONLinesCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", default="-", help="JSON Lines, or typed deals. Default: standard input."
        )

    def answer(self, document: object, options: dict[str, Any]) -> dict[str, Any]:
        """Returns the output for one input, or raises `BadNotation`."""
        raise NotImplementedError

    def starting_position(self, document: object, verb: str) -> Position:
        """Returns the document's position, and warns if the document has actions too."""
        if isinstance(document, dict) and document.get("actions"):
            advice = f"To {verb} where they lead, pipe in `spiderette replay`."
            self.stderr.write(f'"actions" are left unplayed. {advice}')
        return position_in(document)

    def handle(self, *args: Any, **options: Any) -> None:
        line = 0
        for line, document in _read(options["file"]):
            try:
                result = self.answer(document, options)
            except BadNotation as error:
                raise CommandError(f"line {line}: {error}") from None
            self.stdout.write(json.dumps(result))
            self.stdout.flush()
        if not line:
            self.stderr.write("The input is empty: it holds no position.")


def _read(file: str) -> Iterator[tuple[int, object]]:
    try:
        yield from documents(decode_text(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except BadNotation as error:
        raise CommandError(error) from None
