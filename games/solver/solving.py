"""Can this position be won?"""

import random
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.engine import MODES, Action, Position, shuffled
from games.solver.search.beam import MAX_BREADTH
from games.solver.searcher import Finding, Searcher, clock


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Action, ...] | None
    """The actions that win, exactly when the verdict is `winnable`."""
    seconds: float


@cache
def warm_up() -> None:
    """Compile the searches, or load them from the cache."""
    searcher = Searcher(shuffled(MODES["spiderette-1"], random.Random(0)))
    searcher.beam(1, float("inf"), max_depth=1)
    searcher.exhaust(1, float("inf"))


def solve(position: Position, seconds: float) -> Solution:
    """Decide a position within `seconds` of this thread's CPU time, not counting compilation."""
    warm_up()
    if position.won:
        return Solution(Verdict.WINNABLE, (), 0.0)
    start = clock()
    for finding in _attempts(Searcher(position), start + seconds):
        if finding.line is not None:
            return Solution(Verdict.WINNABLE, finding.line, clock() - start)
        if finding.lost:
            return Solution(Verdict.LOST, None, clock() - start)
    return Solution(Verdict.UNKNOWN, None, clock() - start)


def _attempts(searcher: Searcher, deadline: float) -> Iterator[Finding]:
    breadth = 16
    while (start := clock()) < deadline:
        yield searcher.beam(breadth, deadline)
        share = (clock() - start) / 2
        yield searcher.exhaust(int(share * 5e6), min(deadline, clock() + share))
        breadth = min(MAX_BREADTH, breadth * 3)
