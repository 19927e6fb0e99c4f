"""The search for a win: breadth first, keeping only the cheapest tables at each depth.

Each stage has a queue of its own. A deal always makes a table look worse, so in one queue it would be put
off for ever. This search drops tables on a guess, so its failure proves nothing.
"""

from typing import Annotated

import numpy as np

from games.solver.search.compiling import Array, Record, compiled, entry_point
from games.solver.search.network import STAGES, UNITS
from games.solver.search.piles import EMPTY, out_of_piles
from games.solver.search.scoring import cost, replace_column, sum_columns
from games.solver.search.tables import (
    DEAL,
    GAVE_UP,
    RUNNING,
    WON,
    Puzzle,
    Table,
    copy_table,
    is_stranded,
    is_won,
    list_moves,
    parts,
    play,
)

MAX_BREADTH = 1 << 14
MAX_STEPS = 6_000_000
MAX_SEEN = 1 << 22
_NO_LIMIT = 1e30


class Step(Record):
    """A table that was kept, as the move that led to it from an earlier one."""

    parent: Annotated[int, "i4"]
    move: Annotated[int, "i4"]


class Node(Record):
    table: Annotated[Table, Table]
    step: Annotated[int, "i4"]
    """Its place in the trail; its parent's place while it waits in a queue."""
    move: Annotated[int, "i2"]
    tidiest: Annotated[int, "u1"]
    idle: Annotated[int, "u1"]


class Queue(Record):
    """The candidates of one stage for the next depth."""

    count: Annotated[int, "i8"]
    limit: Annotated[float, "f8"]
    """A cost at which a candidate is already known not to make the cut."""
    costs: Annotated[Array, "f4", 2 * MAX_BREADTH]
    nodes: Annotated[Array, Node, 2 * MAX_BREADTH]


class Beam(Record):
    sums: Annotated[Array, "f4", 3, UNITS]
    """The network's sums for the table in hand, halfway through a move, and after it."""
    breadth: Annotated[int, "i8"]
    """How many tables each stage keeps."""
    depth: Annotated[int, "i8"]
    max_depth: Annotated[int, "i8"]
    knobs: Annotated[Array, "f8", 8]
    seen_mask: Annotated[np.uint64, "u8"]
    steps: Annotated[int, "i8"]
    count: Annotated[int, "i8"]
    child: Annotated[Node, Node]
    layer: Annotated[Array, Node, STAGES * MAX_BREADTH]
    queues: Annotated[Array, Queue, STAGES]
    ranking: Annotated[Array, "f4", 2 * MAX_BREADTH]
    trail: Annotated[Array, Step, MAX_STEPS]
    seen: Annotated[Array, "u8", MAX_SEEN]
    visits: Annotated[Array, "u2", MAX_SEEN]


@entry_point
def advance_beam(puzzle: Puzzle, beam: Beam, effort: int) -> int:
    """Go on until about `effort` more tables are kept. After a win, the trail's last step is the winner."""
    if beam.steps == 0:
        copy_table(puzzle.start, beam.layer[0].table)
        beam.layer[0].tidiest = 255
        beam.count = beam.steps = 1
    pause = beam.steps + effort
    while beam.steps < pause:
        if beam.count == 0 or beam.depth >= beam.max_depth or beam.steps + STAGES * beam.breadth >= MAX_STEPS:
            return GAVE_UP
        for stage in range(STAGES):
            beam.queues[stage].count = 0
            beam.queues[stage].limit = _NO_LIMIT
        for index in range(beam.count):
            if out_of_piles(puzzle.piles):
                return GAVE_UP
            if _expand(puzzle, beam, beam.layer[index]):
                _add_step(beam, beam.child)
                return WON
        _next_layer(puzzle, beam)
    return RUNNING


@compiled
def _expand(puzzle: Puzzle, beam: Beam, node: Node) -> bool:
    """Offer each move's table to its queue. Stops at a win, which is left in `beam.child`."""
    table, child = node.table, beam.child
    sum_columns(puzzle, table, beam.sums[0])
    for index in range(list_moves(puzzle, table)):
        move = puzzle.moves[index]
        if _is_pointless(puzzle, table, move):
            continue
        play(puzzle, table, move, child.table)
        child.step, child.move = node.step, move
        if is_won(child.table):
            return True
        if is_stranded(puzzle, child.table) or _seen_before(beam, child.table):
            continue
        if move == DEAL or child.table.disorder < node.tidiest:
            child.tidiest, child.idle = min(255, child.table.disorder), 0
        else:
            child.tidiest, child.idle = node.tidiest, node.idle + 1
        if child.idle <= beam.knobs[0]:
            price = _cost_after(puzzle, beam, table, move) + beam.knobs[1] * child.idle
            if price < beam.queues[child.table.stage].limit:
                price += beam.knobs[2] * np.sqrt(beam.visits[_family(puzzle, beam, child.table)] * 1.0)
                _offer(beam, beam.queues[child.table.stage], price)
    return False


@compiled
def _family(puzzle: Puzzle, beam: Beam, table: Table) -> np.uint64:
    at, key = puzzle.piles.at, np.uint64(0)
    for column in range(puzzle.width):
        key += at[at[table.piles[column]].anchor].key * puzzle.factors[table.stage, column]
    return key >> np.uint64(32) & beam.seen_mask


@compiled
def _is_pointless(puzzle: Puzzle, table: Table, move: int) -> bool:
    """A guess: once the stock is out, splitting a run into an empty column seldom helps."""
    source, target, size = parts(move)
    splits: bool = size < puzzle.piles.at[table.piles[source]].run
    return table.stage == 0 and table.piles[target] == EMPTY and splits


@compiled
def _seen_before(beam: Beam, table: Table) -> bool:
    """Remember a table. A newer one may take its slot, which costs no more than a repeat."""
    slot = table.key >> np.uint64(32) & beam.seen_mask
    seen: bool = beam.seen[slot] == table.key
    beam.seen[slot] = table.key
    return seen


@compiled
def _cost_after(puzzle: Puzzle, beam: Beam, table: Table, move: int) -> float:
    after = beam.child.table
    if move == DEAL:
        sum_columns(puzzle, after, beam.sums[2])
    else:
        source, target, _ = parts(move)
        replace_column(puzzle, table, after, source, beam.sums[0], beam.sums[1])
        replace_column(puzzle, table, after, target, beam.sums[1], beam.sums[2])
    return cost(puzzle, after, beam.sums[2])


@compiled
def _offer(beam: Beam, queue: Queue, price: float) -> None:
    if price < queue.limit:
        queue.nodes[queue.count] = beam.child
        queue.costs[queue.count] = price
        queue.count += 1
        if queue.count == 2 * beam.breadth:
            _cut(beam, queue)


@compiled
def _cut(beam: Beam, queue: Queue) -> None:
    """Keep the cheapest `breadth` candidates."""
    for index in range(queue.count):
        beam.ranking[index] = queue.costs[index]
    queue.limit = _nth_smallest(beam.ranking, queue.count, beam.breadth - 1)
    ties, kept = beam.breadth, 0
    for index in range(queue.count):
        ties -= queue.costs[index] < queue.limit
    for index in range(queue.count):
        price = queue.costs[index]
        if price < queue.limit or (price == queue.limit and ties > 0):
            ties -= price == queue.limit
            queue.nodes[kept] = queue.nodes[index]
            queue.costs[kept] = price
            kept += 1
    queue.count = kept


@compiled
def _nth_smallest(values: Array, count: int, place: int) -> float:
    """Quickselect, which reorders the values."""
    low, high = 0, count - 1
    while low < high:
        pivot, left, right = values[place], low, high
        while left <= right:
            while values[left] < pivot:
                left += 1
            while values[right] > pivot:
                right -= 1
            if left <= right:
                values[left], values[right] = values[right], values[left]
                left += 1
                right -= 1
        if right < place:
            low = left
        if place < left:
            high = right
    found: float = values[place]
    return found


@compiled
def _next_layer(puzzle: Puzzle, beam: Beam) -> None:
    beam.count = 0
    beam.depth += 1
    for stage in range(STAGES):
        queue = beam.queues[stage]
        if queue.count > beam.breadth:
            _cut(beam, queue)
        for index in range(queue.count):
            beam.layer[beam.count] = queue.nodes[index]
            _add_step(beam, beam.layer[beam.count])
            beam.visits[_family(puzzle, beam, queue.nodes[index].table)] += 1
            beam.count += 1


@compiled
def _add_step(beam: Beam, node: Node) -> None:
    step = beam.trail[beam.steps]
    step.parent, step.move = node.step, node.move
    node.step = beam.steps
    beam.steps += 1
