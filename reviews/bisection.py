"""Picks the next table to solve, by bisection. Only the worker imports this, as it loads the solver."""

from collections.abc import Sequence

from games.solver import Verdict
from games.solver.solving import solve
from reviews.game_tree import GameTree
from reviews.notes import Notes, Probe

LEAST_CHARGE = 0.01
"""Each search counts as at least this many seconds, so that thousands of quick ones cannot pile up."""


class Bisection:
    def __init__(self, tree: GameTree, notes: Notes) -> None:
        self.tree, self.notes = tree, notes
        self._allowed: dict[int, float] = {}
        for probe in notes.probes:
            self._apply(probe)

    def narrow(self, steps: Sequence[int], seconds: float) -> bool:
        """Runs one search of this length on a line of play. Returns False if no search would tell more."""
        step = self._next_step(steps, seconds)
        if step is None:
            return False
        solution = solve(self.tree.positions[step], seconds)
        self.notes.spent += max(solution.seconds, LEAST_CHARGE)
        self.record(Probe(step, seconds, solution.verdict, list(map(str, solution.line or ()))))
        return True

    def record(self, probe: Probe) -> None:
        self.notes.probes.append(probe)
        self._apply(probe)

    def _apply(self, probe: Probe) -> None:
        self._allowed[self.tree.place(probe.seq)] = probe.seconds
        if probe.verdict is Verdict.WINNABLE:
            self.tree.prove_winnable(probe.seq, probe.line)
        elif probe.verdict is Verdict.LOST:
            self.tree.prove_lost(probe.seq)

    def _next_step(self, steps: Sequence[int], seconds: float) -> int | None:
        """Picks the step to solve next. A line is winnable up to some step and lost after it, so bisect.

        If the solver gave up on some steps in the middle, this closes in on them from both sides.
        """
        doubtful = [step for step in steps if self.tree.verdict(step) is Verdict.UNKNOWN]
        tried = [
            index
            for index, step in enumerate(doubtful)
            if self._allowed.get(self.tree.place(step), 0) >= seconds
        ]
        if doubtful and doubtful[-1] == steps[-1] and len(doubtful) - 1 not in tried:
            return steps[-1]  # If the end is winnable, so is everything.
        stretch = max(doubtful[: tried[0]], doubtful[tried[-1] + 1 :], key=len) if tried else doubtful
        return stretch[len(stretch) // 2] if stretch else None
