"""The five bots: their names, their thinking times, and their measured results."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from games.engine import Command
from games.play.state import Logged
from games.player.levels import BotGame

MEASURED = Path(__file__).parent / "measured.json"
"""Written by `python -m benchmarks.grading --save`."""


class Bot(NamedTuple):
    name: str
    tempo: float
    """How many seconds it thinks about a move of average difficulty."""

    @property
    def username(self) -> str:
        return f"Bot-{self.name}"


BOTS = {
    1: Bot("Novice", 7),
    2: Bot("Casual", 5.3),
    3: Bot("Steady", 4),
    4: Bot("Strong", 3),
    5: Bot("Master", 2.2),
}
LEVEL_AT_PACE = {"relaxed": 1, "steady": 3, "fast": 5}

_FIRST_LOOK_MS = 2000
_ANOTHER_UNDO_MS = 750


class BotFigures(msgspec.Struct):
    """A bot's measured results in one mode, on the deals that races use and within the usual time limit."""

    mode: str
    level: int
    name: str
    deals: int
    win_rate: float
    seconds_per_move: float


@cache
def measured_bots() -> list[BotFigures]:
    return msgspec.json.decode(MEASURED.read_bytes(), type=list[BotFigures])


def bot_log(game: BotGame, level: int, rng: random.Random, *, clean_play: bool = False) -> Iterator[Logged]:
    """Yields a bot's actions with thinking times added. Under clean play, it resigns where it would undo."""
    at_ms = _FIRST_LOOK_MS
    for seq, (action, difficulty) in enumerate(game, start=1):
        thought_ms = 1000 * BOTS[level].tempo * (0.45 + 2.2 * difficulty) * rng.uniform(0.75, 1.25)
        at_ms += _ANOTHER_UNDO_MS if action == Command.UNDO and not difficulty else round(thought_ms)
        if clean_play and action == Command.UNDO:
            yield Logged(seq, Command.RESIGN.value, at_ms)
            return
        yield Logged(seq, action, at_ms)
