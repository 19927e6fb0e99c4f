"""A hash set of tables. It forgets none, so a complete search ends and misses nothing."""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled
from games.solver.search.tables import MAX_MOVES, PileTable

MAX_SLOTS = 1 << 24


class TableSet(Record):
    slots: Annotated[int, "i8"]
    """How many of the keys are in use: a power of two."""
    count: Annotated[int, "i8"]
    keys: Annotated[Array, "u8", MAX_SLOTS]


@compiled
def is_crowded(tables: TableSet) -> bool:
    """Returns whether the moves of one more table might not fit."""
    return 8 * (tables.count + MAX_MOVES) > 7 * tables.slots


@compiled
def add_if_new(tables: TableSet, table: PileTable) -> bool:
    """Adds a table's key by linear probing, and says whether it was new. Zero marks a free slot."""
    key = max(table.key, np.uint64(1))
    slot = np.int64(key >> np.uint64(32)) & (tables.slots - 1)
    while tables.keys[slot] != 0:
        if tables.keys[slot] == key:
            return False
        slot = (slot + 1) & (tables.slots - 1)
    tables.keys[slot] = key
    tables.count += 1
    return True
