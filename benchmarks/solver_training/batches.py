"""Tables in a form that outlives their search, and the network's forward and backward pass over them."""

from typing import NamedTuple

import numba
import numpy as np

from games.compiling import Array
from games.solver.search.cards import ON_HIDDEN, PAIRS, pair
from games.solver.search.network import UNITS
from games.solver.search.scoring import DISORDER_WEIGHT

_ZERO = np.float32(0)


class Batch(NamedTuple):
    below: Array
    joints: Array
    pairs: Array
    """With `below` and `joints`, the piles in use, each after the one below it."""
    piles: Array
    """By table and column, as is `meetings`."""
    meetings: Array
    stages: Array
    disorders: Array


@numba.njit
def batch_of(puzzle, tables):
    at, used = puzzle.piles.at, np.zeros(puzzle.piles.count, np.bool_)
    used[0] = True
    for table in tables:
        for number in table.piles[: puzzle.width]:
            while not used[number]:
                used[number] = True
                number = at[number].below
    old, new = np.flatnonzero(used), np.cumsum(used) - 1
    rows = np.zeros((3, len(old)), np.int32)
    for index in range(1, len(old)):
        pile = at[old[index]]
        rows[0, index], rows[1, index] = new[pile.below], pile.joint
        rows[2, index] = pair(at[pile.below].card, pile.card) + PAIRS * (pile.joint == ON_HIDDEN)
    cells, figures = np.zeros((2, len(tables), puzzle.width), np.uint16), np.zeros((2, len(tables)), np.int16)
    for index, table in enumerate(tables):
        figures[0, index], figures[1, index] = table.stage, table.disorder
        for column, number in enumerate(table.piles[: puzzle.width]):
            cells[0, index, column] = new[number]
            cells[1, index, column] = pair(at[number].card, puzzle.incoming[table.stage, column])
    return Batch(rows[0], rows[1], rows[2], cells[0], cells[1], figures[0], figures[1])


@numba.njit(fastmath=True)
def forward(batch, network):
    """The cost of each table, and the pile vectors and hidden sums that `backward` needs."""
    vectors = np.empty((len(batch.below), UNITS), np.float32)
    for unit in range(UNITS):
        vectors[0, unit] = network.empty[unit]
    for pile in range(1, len(vectors)):
        before, fading = vectors[batch.below[pile]], network.fading[batch.joints[pile]]
        covering = network.covering[batch.pairs[pile]]
        for unit in range(UNITS):
            vectors[pile, unit] = before[unit] * fading[unit] + covering[unit]
    sums, costs = np.zeros((len(batch.stages), UNITS), np.float32), np.empty(len(batch.stages))
    for table, stage in enumerate(batch.stages):
        _add(sums[table], network.bias[stage])
        for column, pile in enumerate(batch.piles[table]):
            _add(sums[table], vectors[pile])
            _add(sums[table], network.awaiting[batch.meetings[table, column]])
        total = network.offset[stage]
        for unit in range(UNITS):
            total += network.output[stage, unit] * max(sums[table, unit], _ZERO)
        costs[table] = total + DISORDER_WEIGHT * batch.disorders[table]
    return costs, vectors, sums


@numba.njit(fastmath=True)
def backward(batch, network, vectors, sums, errors, gradient):
    """Add to `gradient`, given the slope of the loss by each table's cost."""
    pile_slopes, slope = np.zeros_like(vectors), np.empty(UNITS, np.float32)
    for table, stage in enumerate(batch.stages):
        error = np.float32(errors[table])
        gradient.offset[stage] += error
        for unit in range(UNITS):
            gradient.output[stage, unit] += error * max(sums[table, unit], _ZERO)
            slope[unit] = error * network.output[stage, unit] * np.float32(sums[table, unit] > 0)
        _add(gradient.bias[stage], slope)
        for column, pile in enumerate(batch.piles[table]):
            _add(pile_slopes[pile], slope)
            _add(gradient.awaiting[batch.meetings[table, column]], slope)
    for pile in range(len(vectors) - 1, 0, -1):
        below, joint = batch.below[pile], batch.joints[pile]
        _add(gradient.covering[batch.pairs[pile]], pile_slopes[pile])
        for unit in range(UNITS):
            gradient.fading[joint, unit] += pile_slopes[pile, unit] * vectors[below, unit]
            slope[unit] = pile_slopes[pile, unit] * network.fading[joint, unit]
        _add(pile_slopes[below], slope)
    _add(gradient.empty, pile_slopes[0])


@numba.njit(fastmath=True, forceinline=True)
def _add(total, vector):
    for unit in range(UNITS):
        total[unit] += vector[unit]
