"""The search for a proof: visit every table that can be reached, depth first.

It drops only what cannot matter: a table that it has met, up to the order of columns that get no more
cards, and a stranded one. When it runs out of room it gives up rather than forget anything.
"""

from typing import Annotated

import numpy as np

from games.solver.search.compiling import Array, Record, compiled, entry_point
from games.solver.search.piles import out_of_piles
from games.solver.search.tables import (
    EXHAUSTED,
    GAVE_UP,
    MAX_MOVES,
    RUNNING,
    WON,
    Puzzle,
    Table,
    copy_table,
    is_stranded,
    is_won,
    list_moves,
    play,
)

MAX_SLOTS = 1 << 24
MAX_PENDING = 1 << 17
MAX_DEPTH = 1 << 14


class Pending(Record):
    table: Annotated[Table, Table]
    depth: Annotated[int, "i4"]
    move: Annotated[int, "i4"]


class Proof(Record):
    slots: Annotated[int, "i8"]
    """How much of `met` is in use: a power of two."""
    tables: Annotated[int, "i8"]
    count: Annotated[int, "i8"]
    current: Annotated[Pending, Pending]
    depth: Annotated[int, "i8"]
    line: Annotated[Array, "i4", MAX_DEPTH + 1]
    """From index 1 to `depth`, the moves that lead to the table in hand."""
    pending: Annotated[Array, Pending, MAX_PENDING]
    met: Annotated[Array, "u8", MAX_SLOTS]


@entry_point
def advance_proof(puzzle: Puzzle, proof: Proof, effort: int) -> int:
    """Visit up to `effort` more tables."""
    if proof.tables == 0:
        copy_table(puzzle.start, proof.pending[0].table)
        proof.count = _is_new(proof, puzzle.start)
    for _ in range(effort):
        if proof.count == 0:
            return EXHAUSTED
        proof.count -= 1
        copy_table(proof.pending[proof.count].table, proof.current.table)
        proof.depth = proof.pending[proof.count].depth
        proof.line[proof.depth] = proof.pending[proof.count].move
        if is_won(proof.current.table):
            return WON
        if _out_of_room(proof) or out_of_piles(puzzle.piles):
            return GAVE_UP
        _push_children(puzzle, proof, proof.current.table)
    return RUNNING


@compiled
def _out_of_room(proof: Proof) -> bool:
    crowded = 8 * (proof.tables + MAX_MOVES) > 7 * proof.slots
    return crowded or proof.count + MAX_MOVES > MAX_PENDING or proof.depth == MAX_DEPTH


@compiled
def _push_children(puzzle: Puzzle, proof: Proof, table: Table) -> None:
    """Stack the new tables that follow from this one, the tidiest on top to meet a win early."""
    first = proof.count
    for index in range(list_moves(puzzle, table)):
        child = proof.pending[proof.count]
        play(puzzle, table, puzzle.moves[index], child.table)
        if is_stranded(puzzle, child.table) or not _is_new(proof, child.table):
            continue
        child.depth, child.move = proof.depth + 1, puzzle.moves[index]
        if proof.count > first and child.table.disorder > proof.pending[proof.count - 1].table.disorder:
            proof.pending[proof.count + 1] = proof.pending[proof.count - 1]
            proof.pending[proof.count - 1] = child
            proof.pending[proof.count] = proof.pending[proof.count + 1]
        proof.count += 1


@compiled
def _is_new(proof: Proof, table: Table) -> bool:
    """Remember a table by its key, with linear probing. Zero marks a free slot."""
    key = max(table.key, np.uint64(1))
    slot = np.int64(key >> np.uint64(32)) & (proof.slots - 1)
    while proof.met[slot] != 0:
        if proof.met[slot] == key:
            return False
        slot = (slot + 1) & (proof.slots - 1)
    proof.met[slot] = key
    proof.tables += 1
    return True
