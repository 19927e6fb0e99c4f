from argparse import ArgumentParser
from typing import Any

from games.management.jsonlines import JSONLinesCommand
from games.management.seconds import add_seconds
from games.solver.solving import solve


class Command(JSONLinesCommand):
    help = "For each position, print whether it can be won, and how."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_seconds(parser)

    def answer(self, document: object, options: dict[str, Any]) -> dict[str, Any]:
        verdict, line, seconds = solve(self.starting_position(document, "solve"), options["seconds"])
        return {
            "verdict": verdict.value,
            "line": None if line is None else list(map(str, line)),
            "seconds": round(seconds, 4),
        }
