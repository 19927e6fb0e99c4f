"""Decides whether a position can be won, and finds a winning line."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import MODES, Action, Position
from games.solver import Verdict
from games.solver.search.beam import MAX_BREADTH
from games.solver.search.network import Style
from games.solver.searcher import DIRECT, THOROUGH, Searcher, SearchResult, clock, warm_up

__all__ = ["Solution", "Verdict", "quick_win", "solve", "warm_up"]


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Action, ...] | None
    """The actions that win, exactly when the verdict is `winnable`."""
    seconds: float


def solve(position: Position, seconds: float) -> Solution:
    """Decides a position within `seconds` of this thread's CPU time, not counting compilation."""
    warm_up()
    if position.won:
        return Solution(Verdict.WINNABLE, (), 0.0)
    start = clock()
    deadline = start + seconds
    for outcome in _attempts(position, deadline):
        if outcome.line is not None:
            return Solution(Verdict.WINNABLE, outcome.line, clock() - start)
        if outcome.lost:
            return Solution(Verdict.LOST, None, clock() - start)
        if clock() >= deadline:
            break
    return Solution(Verdict.UNKNOWN, None, clock() - start)


def quick_win(position: Position) -> tuple[Action, ...] | None:
    """Finds a winning line with the cheapest search alone, which is also all that it has to compile."""
    return Searcher(position).beam(DIRECT, 16, deadline=float("inf")).line


def _attempts(position: Position, deadline: float) -> Iterator[SearchResult]:
    """Runs one search after another. The cheapest come first: they decide most, with the shortest lines."""
    searcher = Searcher(position)

    def share(part: float, most: float = float("inf")) -> float:
        now = clock()
        return now + min(most, part * (deadline - now))

    if any(len(column.down) >= max(position.mode.heights) for column in position.columns):
        # No deal buries cards this deep, so the networks have never met such a pile and misjudge it.
        yield searcher.frontier(Style.PLAIN, share(0.3))
    yield searcher.beam(DIRECT, 16, share(0.5))
    yield searcher.proof(share(0.2, most=0.003))
    yield searcher.beam(THOROUGH, 32, share(0.4))
    if position.mode is MODES["spiderette-1"]:
        # With one suit a win comes soon or not at all, while a loss has countless equivalent tables.
        yield searcher.frontier(Style.THOROUGH, share(0.1))
        yield searcher.beam(THOROUGH, 300, share(0.35))
        yield searcher.proof(deadline)
    elif position.mode.game == "spiderette":
        # Most wins are found early, so the proof gets more than half of any further time.
        yield searcher.frontier(Style.THOROUGH, share(0.85, most=0.2 + 0.4 * (deadline - clock())))
        yield searcher.proof(deadline)
    else:
        # Spider has so many more tables that a long proof seldom ends.
        yield searcher.frontier(Style.THOROUGH, share(0.9))
        yield searcher.proof(share(0.25, most=2))
    # Time is left only if the searches above ran out of room, or the proof met a win.
    yield searcher.frontier(Style.DIRECT, deadline)
    yield searcher.beam(THOROUGH, MAX_BREADTH, deadline)
