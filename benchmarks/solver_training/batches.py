"""Tables in a form that outlives their search, and the network's forward and backward pass over them."""

from typing import NamedTuple

import numba
import numpy as np

from games.solver.search.cards import ON_HIDDEN, PAIRS, pair
from games.solver.search.compiling import Array
from games.solver.search.network import UNITS
from games.solver.search.scoring import DISORDER_WEIGHT

_ZERO = np.float32(0)


class Lesson(NamedTuple):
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
def lesson_of(puzzle, tables):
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
    return Lesson(rows[0], rows[1], rows[2], cells[0], cells[1], figures[0], figures[1])


@numba.njit(fastmath=True)
def forward(lesson, network):
    """The cost of each table, and the pile vectors and hidden sums that `backward` needs."""
    vectors = np.empty((len(lesson.below), UNITS), np.float32)
    for unit in range(UNITS):
        vectors[0, unit] = network.empty[unit]
    for pile in range(1, len(vectors)):
        before, fading = vectors[lesson.below[pile]], network.fading[lesson.joints[pile]]
        covering = network.covering[lesson.pairs[pile]]
        for unit in range(UNITS):
            vectors[pile, unit] = before[unit] * fading[unit] + covering[unit]
    sums, costs = np.zeros((len(lesson.stages), UNITS), np.float32), np.empty(len(lesson.stages))
    for table, stage in enumerate(lesson.stages):
        _add(sums[table], network.bias[stage])
        for column, pile in enumerate(lesson.piles[table]):
            _add(sums[table], vectors[pile])
            _add(sums[table], network.awaiting[lesson.meetings[table, column]])
        total = network.offset[stage]
        for unit in range(UNITS):
            total += network.output[stage, unit] * max(sums[table, unit], _ZERO)
        costs[table] = total + DISORDER_WEIGHT * lesson.disorders[table]
    return costs, vectors, sums


@numba.njit(fastmath=True)
def backward(lesson, network, vectors, sums, errors, gradient):
    """Add to `gradient`, given the slope of the loss by each table's cost."""
    blame, slope = np.zeros_like(vectors), np.empty(UNITS, np.float32)
    for table, stage in enumerate(lesson.stages):
        error = np.float32(errors[table])
        gradient.offset[stage] += error
        for unit in range(UNITS):
            gradient.output[stage, unit] += error * max(sums[table, unit], _ZERO)
            slope[unit] = error * network.output[stage, unit] * np.float32(sums[table, unit] > 0)
        _add(gradient.bias[stage], slope)
        for column, pile in enumerate(lesson.piles[table]):
            _add(blame[pile], slope)
            _add(gradient.awaiting[lesson.meetings[table, column]], slope)
    for pile in range(len(vectors) - 1, 0, -1):
        below, joint = lesson.below[pile], lesson.joints[pile]
        _add(gradient.covering[lesson.pairs[pile]], blame[pile])
        for unit in range(UNITS):
            gradient.fading[joint, unit] += blame[pile, unit] * vectors[below, unit]
            slope[unit] = blame[pile, unit] * network.fading[joint, unit]
        _add(blame[below], slope)
    _add(gradient.empty, blame[0])


@numba.njit(fastmath=True, forceinline=True)
def _add(total, vector):
    for unit in range(UNITS):
        total[unit] += vector[unit]
