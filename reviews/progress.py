"""What the worker has learned so far. It is stored after every slice, so that any worker can go on."""

import msgspec

from games.solver import Verdict


class Probe(msgspec.Struct, array_like=True):
    """One search from the table after entry `seq`."""

    seq: int
    seconds: float
    """The time that it was allowed."""
    verdict: Verdict
    line: list[str]


class Odds(msgspec.Struct):
    """How two moves fare when the cards that the player had not yet seen are shuffled."""

    shuffles: int = 0
    played_wins: int = 0
    better_wins: int = 0
    both_win: int = 0


class Progress(msgspec.Struct):
    probes: list[Probe] = []
    spent: float = 0
    """Seconds of searching for verdicts."""
    shortened: list[int] = []
    """The tables whose winning line has been made short."""
    odds: dict[int, Odds] = {}
    """By the `seq` of the losing move."""
    shuffling: dict[int, float] = {}
    """The seconds spent on each of those."""
