"""A penalty on tables like those already tried, which moves a search on from a dead end.

A good-looking dead end has thousands of variants, made by shifting runs between cards of equal rank and
empty columns. Such moves change no column's anchor, so tables with the same anchors count as one family.
"""

import math
from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled
from games.solver.search.network import STAGES
from games.solver.search.piles import MAX_PILES
from games.solver.search.tables import PileTable, Puzzle

_FAMILY_BITS = 16
_FAMILY_WEIGHT = 1.0
_ANCHOR_WEIGHT = 3.0


class Visits(Record):
    families: Annotated[Array, "f4", 1 << _FAMILY_BITS]
    anchors: Annotated[Array, "f4", MAX_PILES, STAGES]


@compiled
def _family(puzzle: Puzzle, table: PileTable) -> np.uint64:
    at, key = puzzle.piles.at, np.uint64(0)
    for column in range(puzzle.width):
        key += at[at[table.piles[column]].anchor].key * puzzle.factors[table.stage, column]
    return key >> np.uint64(64 - _FAMILY_BITS)


@compiled
def visit(puzzle: Puzzle, visits: Visits, table: PileTable) -> None:
    visits.families[_family(puzzle, table)] += 1
    for column in range(puzzle.width):
        visits.anchors[puzzle.piles.at[table.piles[column]].anchor, table.stage] += 1


@compiled
def repeat_penalty(puzzle: Puzzle, visits: Visits, table: PileTable) -> float:
    """Returns a penalty that grows with visits to the table's family, but is low while any anchor is rare."""
    one, freshness = np.float32(1), np.float32(0)
    for column in range(puzzle.width):
        anchor = puzzle.piles.at[table.piles[column]].anchor
        freshness += one / np.sqrt(one + visits.anchors[anchor, table.stage])
    family = math.log(one + visits.families[_family(puzzle, table)])
    return _FAMILY_WEIGHT * family - _ANCHOR_WEIGHT * math.log(freshness / np.float32(puzzle.width))
