"""Par: the shortest win that can be found in the time given."""

from collections.abc import Sequence

from games.engine import Action, Position
from games.solver.search.beam import MAX_BREADTH
from games.solver.searcher import Searcher, clock
from games.solver.solving import warm_up


def shorten(position: Position, line: Sequence[Action], seconds: float) -> tuple[Action, ...]:
    """A winning line no longer than `line`, within `seconds` of this thread's CPU time."""
    warm_up()
    deadline = clock() + seconds
    best, searcher, breadth = tuple(line), Searcher(position), 32
    while best and clock() < deadline and breadth <= MAX_BREADTH:
        best = searcher.beam(breadth, deadline, max_depth=len(best) - 1).line or best
        breadth *= 3
    return best
