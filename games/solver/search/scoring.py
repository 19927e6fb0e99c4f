"""The cost of a table: the lower, the sooner it is likely to be won.

It is a plain count of disorder, corrected by a network with one hidden layer. That layer's input is a sum
over the columns, so a move changes only two of its terms.
"""

import numpy as np

from games.compiling import Array, compiled, wide
from games.solver.search.cards import pair
from games.solver.search.network import UNITS
from games.solver.search.piles import EMPTY
from games.solver.search.tables import DEAL, PileTable, Puzzle, unpack_move

DISORDER_WEIGHT = 0.25
_ZERO = np.float32(0)


@compiled
def prepare_costs(puzzle: Puzzle, table: PileTable) -> None:
    """Sums a table's columns, which `cost_after` needs for each of its moves."""
    _sum_columns(puzzle, table, puzzle.sums[0])


@compiled
def cost_after(puzzle: Puzzle, table: PileTable, move: int, after: PileTable) -> float:
    """Returns the cost of `after`, to which a move leads from the table last prepared."""
    if move == DEAL:
        _sum_columns(puzzle, after, puzzle.sums[2])
    else:
        source, target, _ = unpack_move(move)
        _replace_column(puzzle, table, after, source, puzzle.sums[0], puzzle.sums[1])
        _replace_column(puzzle, table, after, target, puzzle.sums[1], puzzle.sums[2])
    return _cost(puzzle, after, puzzle.sums[2])


@compiled
def is_pointless(puzzle: Puzzle, table: PileTable, move: int) -> bool:
    """Returns whether the move splits a run into an empty column after the last deal, which seldom helps."""
    source, target, size = unpack_move(move)
    splits: bool = size < puzzle.piles.at[table.piles[source]].run
    return table.stage == 0 and table.piles[target] == EMPTY and splits


@compiled
def _terms(puzzle: Puzzle, table: PileTable, column: int) -> tuple[Array, Array]:
    """Returns a column's two vectors: for its cards, and for how it suits the card that it will be dealt."""
    piles, number = puzzle.piles, table.piles[column]
    meeting = pair(wide(piles.at[number].card), puzzle.incoming[table.stage, column])
    return piles.vectors[number], piles.network.awaiting[meeting]


@compiled
def _sum_columns(puzzle: Puzzle, table: PileTable, sums: Array) -> None:
    bias = puzzle.piles.network.bias[table.stage]
    for unit in range(UNITS):
        sums[unit] = bias[unit]
    for column in range(puzzle.width):
        held, awaited = _terms(puzzle, table, column)
        for unit in range(UNITS):
            sums[unit] += held[unit] + awaited[unit]


@compiled
def _cost(puzzle: Puzzle, table: PileTable, sums: Array) -> float:
    """Returns the cost of a table whose columns are summed in `sums`."""
    output, total = puzzle.piles.network.output[table.stage], _ZERO
    for unit in range(UNITS):
        value = sums[unit]
        total += output[unit] * (value if value > _ZERO else _ZERO)
    price: float = total + puzzle.piles.network.offset[table.stage] + DISORDER_WEIGHT * table.disorder
    return price


@compiled
def _replace_column(
    puzzle: Puzzle, old: PileTable, new: PileTable, column: int, sums: Array, result: Array
) -> None:
    """Writes to `result` the sums with one column of `old` replaced by that column of `new`."""
    held, awaited = _terms(puzzle, old, column)
    now_held, now_awaited = _terms(puzzle, new, column)
    for unit in range(UNITS):
        result[unit] = sums[unit] + now_held[unit] + now_awaited[unit] - held[unit] - awaited[unit]
