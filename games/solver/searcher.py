"""Runs the compiled searches on a position of the engine, against the clock."""

import random
import time
from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from games.engine import MODES, Action, Command, Move, Position, shuffled
from games.solver.search.beam import MAX_SEEN, Beam, advance_beam
from games.solver.search.cards import CODES, NO_CARD
from games.solver.search.frontier import MAX_LEADS, Frontier, advance_frontier
from games.solver.search.network import Style, network_for
from games.solver.search.proof import Proof, advance_proof
from games.solver.search.search_tree import winning_moves
from games.solver.search.table_set import MAX_SLOTS
from games.solver.search.tables import DEAL, EXHAUSTED, GAVE_UP, MAX_MOVES, RUNNING, WON, Puzzle, lay_out

Line = tuple[Action, ...]

clock = time.thread_time
"""Reads the thread's CPU time. So a busy machine slows a search down, but does not weaken it."""

_EFFORT = 200
"""How many tables are searched between two looks at the clock. They take about half a millisecond."""
_TABLES_A_SECOND = 3_000_000
"""More than any search meets in a second. It sizes the hash tables, which are faster when small."""
_LARGE_SLOTS = 1 << 18
_LARGE_BREADTH = 500


class BeamOptions(NamedTuple):
    """How a beam search chooses tables. `Beam` explains the two numbers."""

    style: Style
    margin: float
    penalty_weight: float


DIRECT = BeamOptions(Style.DIRECT, margin=4, penalty_weight=0.1)
THOROUGH = BeamOptions(Style.THOROUGH, margin=1000, penalty_weight=0.5)


class SearchResult(NamedTuple):
    line: Line | None = None
    lost: bool = False


def puzzle_of(position: Position) -> Puzzle:
    puzzle, width = Puzzle(), position.mode.width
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


def new_beam(options: BeamOptions, breadth: int, max_depth: int) -> Beam:
    beam = Beam(large=breadth > _LARGE_BREADTH)
    beam.breadth, beam.max_depth = breadth, max_depth
    beam.margin, beam.penalty_weight = options.margin, options.penalty_weight
    beam.seen_mask = np.uint64(min(MAX_SEEN, 512 << breadth.bit_length()) - 1)
    return beam


class Searcher:
    """Searches from one position that is not yet won. Each search stops at a deadline on `clock`."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._puzzle = puzzle_of(position)

    def beam(self, options: BeamOptions, breadth: int, deadline: float, max_depth: int = 500) -> SearchResult:
        """Looks for a win of at most `max_depth` actions."""
        beam = new_beam(options, breadth, max_depth)
        status = self._run(lambda: advance_beam(self._puzzle, beam, _EFFORT), options.style, deadline)
        return self._checked(winning_moves(beam.tree)) if status == WON else SearchResult()

    def frontier(self, style: Style, deadline: float, tables: int | None = None) -> SearchResult:
        """Looks for a win of any length, or finds that there is none."""
        slots = _slots(tables or (deadline - clock()) * _TABLES_A_SECOND, MAX_LEADS)
        frontier = Frontier(large=slots > _LARGE_SLOTS)
        frontier.reached.slots = slots
        status = self._run(lambda: advance_frontier(self._puzzle, frontier, _EFFORT), style, deadline)
        if status == WON:
            return self._checked(winning_moves(frontier.tree))
        return SearchResult(lost=status == EXHAUSTED)

    def proof(self, deadline: float, tables: int | None = None) -> SearchResult:
        """Tries to prove that there is no win."""
        slots = _slots(tables or (deadline - clock()) * _TABLES_A_SECOND, MAX_SLOTS)
        proof = Proof(large=slots > _LARGE_SLOTS)
        proof.reached.slots = slots
        status = self._run(lambda: advance_proof(self._puzzle, proof, _EFFORT), Style.THOROUGH, deadline)
        return SearchResult(lost=status == EXHAUSTED)

    def _run(self, advance: Callable[[], int], style: Style, deadline: float) -> int:
        self._puzzle.piles.network = network_for(self._position.mode.game, style).fields
        lay_out(self._puzzle)
        while clock() < deadline:
            if (status := advance()) != RUNNING:
                return status
        return GAVE_UP

    def _checked(self, moves: Iterable[int]) -> SearchResult:
        """Returns the moves as a line, after the engine has played it to a win."""
        line = tuple(map(action_of, moves))
        if not reduce(Position.after, line, self._position).won:
            raise RuntimeError("The solver's line does not win in the engine.")
        return SearchResult(line)


def _slots(tables: float, most: int) -> int:
    """Returns a power of two above `tables`, within bounds."""
    return 1 << int(min(max(tables, 2 * MAX_MOVES), most - 1)).bit_length()


@cache
def warm_up() -> None:
    """Compiles the searches or loads them from the cache, and reads the networks."""
    for mode in MODES.values():
        for style in Style:
            network_for(mode.game, style)
    puzzle, frontier, proof = puzzle_of(shuffled(mode, random.Random(0))), Frontier(), Proof()
    frontier.reached.slots = proof.reached.slots = 1
    lay_out(puzzle)
    advance_beam(puzzle, Beam(), 0)
    advance_frontier(puzzle, frontier, 0)
    advance_proof(puzzle, proof, 0)
