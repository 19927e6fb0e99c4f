"""Shortens a winning line as far as the time allows. Its length is the deal's par."""

from collections.abc import Sequence
from functools import reduce

from games.engine import Action, Position
from games.solver.search.beam import MAX_BREADTH
from games.solver.searcher import DIRECT, Line, Searcher, clock, warm_up

_FIRST_BREADTH = 64
_GROWTH = 4


def shorten(position: Position, line: Sequence[Action], seconds: float) -> Line:
    """Returns the shortest win found in `seconds` of CPU time. `line` is a win of only moves and deals."""
    warm_up()
    best, breadth, deadline = tuple(line), _FIRST_BREADTH, clock() + seconds
    while best and (start := clock()) < deadline:
        best = _improved(position, best, breadth, deadline)
        # A beam cut off by the deadline finds nothing, so the next is no broader than can finish.
        affordable = 0.8 * (deadline - clock()) / max(clock() - start, 1e-6)
        broader = min(MAX_BREADTH, int(breadth * min(_GROWTH, affordable)))
        if broader <= breadth:
            break
        breadth = broader
    return best


def _improved(position: Position, line: Line, breadth: int, deadline: float) -> Line:
    """Searches for a win that is at most as long as `line`, and returns it or else `line`.

    If the search fails, it tries again with more and more of the first moves of `line` fixed.
    """
    for kept in sorted({len(line) * quarters // 4 for quarters in range(4)}):
        if clock() >= deadline:
            break
        searcher = Searcher(reduce(Position.after, line[:kept], position))
        if ending := searcher.beam(DIRECT, breadth, deadline, max_depth=len(line) - kept).line:
            return line[:kept] + ending
    return line
