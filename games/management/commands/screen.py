import json
import os
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TextIO

from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from games.engine import MODES, position_to_json
from games.management.seconds import add_seconds
from games.solver.screening import numbered_deal, screen, summary
from games.solver.solving import Solution, Verdict


class Command(BaseCommand):
    help = "Solve many random deals of one mode, and print the shares that are winnable, lost and unknown."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mode", required=True, choices=MODES)
        parser.add_argument("--deals", type=_count, default=4000, help="Default: 4000.")
        parser.add_argument("--seed", type=int, default=1, help="A seed always gives the same deals.")
        add_seconds(parser)
        parser.add_argument("--jobs", type=_count, default=_cores(), help="Processes. Default: one per core.")
        parser.add_argument("--unknown", metavar="FILE", help="Save the undecided deals there, for `solve`.")

    def handle(self, *args: Any, **options: Any) -> None:
        mode, seed = MODES[options["mode"]], options["seed"]
        deals, seconds = options["deals"], options["seconds"]
        solutions: list[Solution] = []
        console = Console(stderr=True)
        with (
            _opened(options["unknown"] or os.devnull) as unknown,
            closing(screen(mode, seed, deals, seconds, options["jobs"])) as found,
            suppress(KeyboardInterrupt),
        ):
            shown = track(found, mode.label, deals, console=console, disable=not console.is_terminal)
            for number, solution in enumerate(shown):
                if solution.verdict is Verdict.UNKNOWN:
                    position = position_to_json(numbered_deal(mode, seed, number))
                    print(json.dumps({"deal": number, "position": position}), file=unknown, flush=True)
                solutions.append(solution)
        if solutions:
            self.stdout.write(f"{mode.name}: {len(solutions)} deals from seed {seed}, {seconds:g} s each")
            self.stdout.write("\n".join(summary(solutions)))
        if len(solutions) < deals:
            raise CommandError(f"Stopped after {len(solutions)} of {deals} deals.", returncode=130)


def _opened(file: str) -> TextIO:
    try:
        return Path(file).open("w", encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0.")
    return int(text)


def _cores() -> int:
    """Counts the cores that this process may use, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
