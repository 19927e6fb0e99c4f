"""Grades a deal by how often the player wins it, with a person's misjudgements and a few undos."""

from typing import NamedTuple

from games.difficulty import Difficulty
from games.engine import Position
from games.player.levels import Effort, Level
from games.player.playing import Player, play_out

MEDIUM_FROM, EASY_FROM = 0.5, 0.8
TRIES = {"spiderette": 20, "spider": 10}

GRADERS = {
    "spiderette-1": Level(Effort(200, 2000, 2), noise=0.5, undos=10),
    "spiderette-2": Level(Effort(400, 4000, 3), noise=0.25, undos=100),
    "spiderette-4": Level(Effort(600, 4000, 3), noise=0.15, undos=300),
    "spider-1": Level(Effort(200, 2000, 2), noise=0.5, undos=10),
    "spider-2": Level(Effort(1000, 4000, 3), noise=0.15, undos=100),
    "spider-4": Level(Effort(2000, 6000, 6), noise=0.05, undos=300),
}
"""The harder the mode, the more care and undos it takes to tell its deals apart."""


class Grade(NamedTuple):
    win_rate: float
    difficulty: Difficulty


def grade(position: Position, seed: int = 0) -> Grade:
    """The same seed gives the same grade."""
    tries = TRIES[position.mode.game]
    rate = win_rate(position, range(seed * tries, (seed + 1) * tries))
    if rate >= EASY_FROM:
        return Grade(rate, Difficulty.EASY)
    return Grade(rate, Difficulty.MEDIUM if rate >= MEDIUM_FROM else Difficulty.HARD)


def win_rate(position: Position, seeds: range) -> float:
    """Of one try for each seed. No try remembers the cards of another."""
    level = GRADERS[position.mode.name]
    plays = (play_out(position, Player(level, seed, level.undos))[0] for seed in seeds)
    return sum(play.position.won for play in plays) / len(seeds)
