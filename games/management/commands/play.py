import time
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games.engine import Command as Commands
from games.management.jsonlines import JSONLinesCommand
from games.player.levels import LEVELS, TOP_LEVEL
from games.player.playing import ComputerPlayer, play_out, warm_up

MOST_UNDOS = 100_000


class Command(JSONLinesCommand):
    help = "Play each position as a person must, seeing only the table, and print how it went."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--level", type=int, choices=LEVELS, default=TOP_LEVEL, help=f"Default: {TOP_LEVEL}, the best."
        )
        parser.add_argument(
            "--undos", type=_undos, default=0, help="How many actions it may take back in a game. Default: 0."
        )
        parser.add_argument("--seed", type=int, default=0, help="Varies the mistakes of the lower levels.")

    def answer(self, document: object, options: dict[str, Any]) -> dict[str, Any]:
        position = self.starting_position(document, "play on from")
        warm_up()
        began = time.thread_time()
        play, steps = play_out(
            position, ComputerPlayer(LEVELS[options["level"]], options["seed"], options["undos"])
        )
        return {
            "won": play.position.won,
            "line": [str(step.action) for step in steps if step.action is not Commands.RESIGN],
            "progress": play.progress,
            "seconds": round(time.thread_time() - began, 4),
        }


def _undos(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or int(text) > MOST_UNDOS:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to {MOST_UNDOS}.")
    return int(text)
