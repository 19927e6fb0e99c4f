"""Runs the compiled searches on a position of the engine, against the clock."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from games.engine import Action, Command, Move, Position
from games.solver.search.beam import MAX_SEEN, Beam, advance_beam
from games.solver.search.cards import CODES, NO_CARD
from games.solver.search.compiling import allocate
from games.solver.search.network import Network, network_for
from games.solver.search.proof import MAX_SLOTS, Proof, advance_proof
from games.solver.search.tables import DEAL, EXHAUSTED, GAVE_UP, RUNNING, WON, Puzzle, lay_out

Line = tuple[Action, ...]

clock = time.thread_time
"""Budgets are CPU time of the calling thread, so a busy machine slows a search but does not weaken it."""

_EFFORT = 400
"""Tables between two looks at the clock: about half a millisecond."""
KNOBS = [12, 0.1, 0.1, 0, 0, 0, 0, 0]


class Finding(NamedTuple):
    line: Line | None = None
    lost: bool = False


def puzzle_of(position: Position, network: Network) -> Puzzle:
    puzzle, width = allocate(Puzzle), position.mode.width
    puzzle.piles.network = network
    puzzle.width = width
    puzzle.deals = deals = -(-len(position.stock) // width)
    columns, hidden, incoming = puzzle.columns, puzzle.hidden, puzzle.incoming
    columns[:] = incoming[:] = NO_CARD
    for index, (down, up) in enumerate(position.columns):
        columns[index, : len(down + up)] = [CODES[card] for card in down + up]
        hidden[index] = len(down)
    for index, card in enumerate(position.stock):
        incoming[deals - index // width, index % width] = CODES[card]
    return puzzle


def action_of(move: int) -> Action:
    return Command.DEAL if move == DEAL else Move(move >> 4 & 15, move & 15, move >> 8)


def new_beam(breadth: int, max_depth: int) -> Beam:
    beam = allocate(Beam)
    beam.breadth, beam.max_depth = breadth, max_depth
    beam.knobs[:] = KNOBS
    beam.seen_mask = np.uint64(min(MAX_SEEN, 2048 << breadth.bit_length()) - 1)
    return beam


class Searcher:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._puzzle = puzzle_of(position, network_for(position.mode))

    def beam(self, breadth: int, deadline: float, max_depth: int = 600) -> Finding:
        """Look for a win of at most `max_depth` actions."""
        beam = new_beam(breadth, max_depth)
        if self._run(lambda: advance_beam(self._puzzle, beam, _EFFORT), deadline) != WON:
            return Finding()
        parents, moves = beam.trail["parent"], beam.trail["move"]
        backwards, step = [], beam.steps - 1
        while step:
            backwards.append(int(moves[step]))
            step = parents[step]
        return self._checked(reversed(backwards))

    def exhaust(self, tables: int, deadline: float) -> Finding:
        """Visit everything that can be reached, with room for about so many tables."""
        proof = allocate(Proof)
        proof.slots = min(MAX_SLOTS, max(4096, 1 << tables.bit_length()))
        outcome = self._run(lambda: advance_proof(self._puzzle, proof, _EFFORT), deadline)
        if outcome == WON:
            return self._checked(proof.line[1 : proof.depth + 1].tolist())
        return Finding(lost=outcome == EXHAUSTED)

    def _run(self, advance: Callable[[], int], deadline: float) -> int:
        lay_out(self._puzzle)
        while clock() < deadline:
            if (outcome := advance()) != RUNNING:
                return outcome
        return GAVE_UP

    def _checked(self, moves: Iterable[int]) -> Finding:
        """No line leaves the solver until the engine has played it to a win."""
        line, position = tuple(map(action_of, moves)), self._position
        for action in line:
            position = position.after(action)
        if not position.won:
            raise RuntimeError("The solver's line does not win in the engine.")
        return Finding(line)
