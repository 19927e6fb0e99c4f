from argparse import ArgumentParser
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import MODES
from puzzles.engine.puzzle import read_puzzles
from puzzles.mining.miner import Miner


class Command(BaseCommand):
    help = "Find puzzles in bots' games, prove their par, and add them to the end of a file."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--count", type=int, default=100, help="At most, for each mode. Default: 100.")
        parser.add_argument("--mode", action="append", choices=MODES, help="Default: all six.")
        parser.add_argument("--seed", type=int, default=1, help="A seed always gives the same games.")

    def handle(self, *args: Any, file: Path, count: int, seed: int, **options: Any) -> None:
        if count < 1:
            raise CommandError("--count must be at least 1.")
        try:
            file.touch()
            known = {puzzle.id for puzzle in read_puzzles(file)}
        except OSError as error:
            raise CommandError(f"Cannot use {file}: {error.strerror}.") from None
        except ValueError:
            raise CommandError(f"{file} holds something other than puzzles.") from None
        miners = (Miner(MODES[name], count, seed).puzzles() for name in options["mode"] or MODES)
        added = Counter[str]()
        with file.open("a", encoding="ascii") as output:
            for puzzle in chain.from_iterable(zip_longest(*miners)):
                if puzzle and puzzle.id not in known:
                    print(puzzle.to_text(), file=output, flush=True)
                    known.add(puzzle.id)
                    added[puzzle.mode] += 1
        self.stdout.write(f"Added {added.total()} puzzles to {file}.")
        for mode, number in sorted(added.items()):
            self.stdout.write(f"  {mode}: {number}")
