"""The tables that a complete search has met. It forgets none, so the search ends and misses nothing."""

from typing import Annotated

import numpy as np

from games.solver.search.compiling import Array, Record, compiled
from games.solver.search.tables import MAX_MOVES, Table

MAX_SLOTS = 1 << 24


class Met(Record):
    slots: Annotated[int, "i8"]
    """How many of the keys are in use: a power of two."""
    count: Annotated[int, "i8"]
    keys: Annotated[Array, "u8", MAX_SLOTS]


@compiled
def is_crowded(met: Met) -> bool:
    """Whether the moves of one more table might not fit."""
    return 8 * (met.count + MAX_MOVES) > 7 * met.slots


@compiled
def is_new(met: Met, table: Table) -> bool:
    """Remember a table by its key, with linear probing. Zero marks a free slot."""
    key = max(table.key, np.uint64(1))
    slot = np.int64(key >> np.uint64(32)) & (met.slots - 1)
    while met.keys[slot] != 0:
        if met.keys[slot] == key:
            return False
        slot = (slot + 1) & (met.slots - 1)
    met.keys[slot] = key
    met.count += 1
    return True
