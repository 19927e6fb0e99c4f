"""The search for a proof of loss: visit every table that can be reached, as fast as possible.

It drops only what cannot matter: a table that it has met, a stranded one and a dead end. When it runs out
of room it gives up rather than forget anything. It records no moves, as a depth-first win is too long to use.
"""

from typing import Annotated

from games.compiling import Array, Record, compiled, entry_point
from games.solver.search.dead_ends import DeadEnds, is_dead_end
from games.solver.search.piles import out_of_piles
from games.solver.search.table_set import TableSet, add_if_new, is_crowded
from games.solver.search.tables import (
    EXHAUSTED,
    GAVE_UP,
    MAX_MOVES,
    RUNNING,
    PileTable,
    Puzzle,
    copy_table,
    is_stranded,
    is_won,
    list_moves,
    play,
)

MAX_PENDING = 1 << 20


class Proof(Record):
    count: Annotated[int, "i8"]
    children: Annotated[Array, PileTable, MAX_MOVES]
    pending: Annotated[Array, PileTable, MAX_PENDING]
    dead_ends: Annotated[DeadEnds, DeadEnds]
    reached: Annotated[TableSet, TableSet]


@entry_point
def advance_proof(puzzle: Puzzle, proof: Proof, effort: int) -> int:
    """Visits up to `effort` more tables, and returns the search's status."""
    if proof.reached.count == 0:
        _push(puzzle, proof, puzzle.start)
    for _ in range(effort):
        if proof.count == 0:
            return EXHAUSTED
        if is_crowded(proof.reached) or proof.count + MAX_MOVES > MAX_PENDING or out_of_piles(puzzle.piles):
            return GAVE_UP
        proof.count -= 1
        table = proof.pending[proof.count]
        if is_won(table):
            return GAVE_UP
        if is_dead_end(puzzle, proof.dead_ends, table):
            continue
        count = list_moves(puzzle, table)
        for index in range(count):
            play(puzzle, table, puzzle.moves[index], proof.children[index])
        # Looked up together, the children wait for memory at the same time.
        for index in range(count):
            _push(puzzle, proof, proof.children[index])
    return RUNNING


@compiled
def _push(puzzle: Puzzle, proof: Proof, table: PileTable) -> None:
    if not is_stranded(puzzle, table) and add_if_new(proof.reached, table):
        copy_table(table, proof.pending[proof.count])
        proof.count += 1
