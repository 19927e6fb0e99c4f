"""What the worker has learned so far. It is stored after every slice, so that any worker can go on."""

from typing import Literal

import msgspec

from games.solver import Verdict


class Waste(msgspec.Struct):
    """A part of a won game that could have been shorter."""

    kind: Literal["undone", "detour", "finish", "pause"]
    seq: int
    until: int
    """It lies between the tables after these two entries."""
    moves: int
    ms: int
    """The moves and the time that could have been saved."""


class Probe(msgspec.Struct, array_like=True):
    """One search from the table after entry `seq`."""

    seq: int
    seconds: float
    """The time that it was allowed."""
    verdict: Verdict
    line: list[str]


class Judged(msgspec.Struct, array_like=True):
    """The verdict on one decision, as `games.player.judging.Judgement` gives it."""

    best: float
    played: float
    step: int
    """The `seq` of the action that cost the difference."""
    plan: list[str]


class Notes(msgspec.Struct):
    decisions: dict[int, Judged | None] = {}
    """By the `seq` that ended the decision. None if the player knew more than the table showed."""
    tables: dict[int, float] = {}
    """The chance on each table where new cards had just been shown, by its place."""
    waste: list[Waste] | None = None
    probes: list[Probe] = []
    spent: float = 0
    """Seconds of searching for verdicts."""
    shortened: list[int] = []
    """The tables whose winning line has been made short."""
