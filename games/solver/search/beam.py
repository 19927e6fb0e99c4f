"""The search for a short win: breadth first, keeping only the cheapest tables at each depth.

Each stage has a queue of its own. A deal always makes a table look worse, so in one queue it would be put
off for ever. This search drops tables on a guess, so its failure proves nothing.
"""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, entry_point
from games.solver.search.network import STAGES
from games.solver.search.piles import out_of_piles
from games.solver.search.repeat_penalty import Visits, repeat_penalty, visit
from games.solver.search.scoring import cost_after, is_pointless, prepare_costs
from games.solver.search.search_tree import MAX_STEPS, SearchTree, add_step
from games.solver.search.tables import (
    DEAL,
    GAVE_UP,
    RUNNING,
    WON,
    PileTable,
    Puzzle,
    copy_table,
    is_stranded,
    is_won,
    list_moves,
    play,
)

MAX_BREADTH = 1 << 13
MAX_SEEN = 1 << 22
_NO_LIMIT = 1e30
_PATIENCE = 20
"""A line is dropped after this many moves without becoming tidier."""


class Node(Record):
    table: Annotated[PileTable, PileTable]
    step: Annotated[int, "i4"]
    """Its place in the tree; its parent's place while it waits in a queue."""
    move: Annotated[int, "i2"]
    tidiest: Annotated[int, "i2"]
    """The least disorder on the way here since the last deal."""
    idle: Annotated[int, "i2"]
    """The moves made since then."""


class Queue(Record):
    """The candidates of one stage for the next depth."""

    count: Annotated[int, "i8"]
    limit: Annotated[float, "f8"]
    """A cost at which a candidate is already known not to make the cut."""
    costs: Annotated[Array, "f4", 2 * MAX_BREADTH]
    nodes: Annotated[Array, Node, 2 * MAX_BREADTH]


class Beam(Record):
    breadth: Annotated[int, "i8"]
    """How many tables each stage keeps."""
    margin: Annotated[float, "f8"]
    """How far past the cut of all stages together a table may be, and still be kept for its own stage."""
    penalty_weight: Annotated[float, "f8"]
    """The weight of the repeat penalty against cost."""
    depth: Annotated[int, "i8"]
    max_depth: Annotated[int, "i8"]
    seen_mask: Annotated[np.uint64, "u8"]
    count: Annotated[int, "i8"]
    child: Annotated[Node, Node]
    layer: Annotated[Array, Node, STAGES * MAX_BREADTH]
    queues: Annotated[Array, Queue, STAGES]
    ranking: Annotated[Array, "f4", STAGES * MAX_BREADTH]
    tree: Annotated[SearchTree, SearchTree]
    visits: Annotated[Visits, Visits]
    seen: Annotated[Array, "u8", MAX_SEEN]


@entry_point
def advance_beam(puzzle: Puzzle, beam: Beam, effort: int) -> int:
    """Continues the search until about `effort` more tables are kept. Returns its status."""
    tree = beam.tree
    if tree.count == 0:
        copy_table(puzzle.start, beam.layer[0].table)
        beam.layer[0].tidiest = puzzle.start.disorder
        beam.count = tree.count = 1
    pause = tree.count + effort
    while tree.count < pause:
        out_of_steps = tree.count + STAGES * beam.breadth >= MAX_STEPS
        if beam.count == 0 or beam.depth >= beam.max_depth or out_of_steps:
            return GAVE_UP
        for stage in range(STAGES):
            beam.queues[stage].count = 0
            beam.queues[stage].limit = _NO_LIMIT
        for index in range(beam.count):
            if out_of_piles(puzzle.piles):
                return GAVE_UP
            if _expand(puzzle, beam, beam.layer[index]):
                add_step(tree, beam.child.step, beam.child.move)
                return WON
        _next_layer(puzzle, beam)
    return RUNNING


@compiled
def _expand(puzzle: Puzzle, beam: Beam, node: Node) -> bool:
    """Offers each move's table to its queue. Stops at a win, which is left in `beam.child`."""
    table, child = node.table, beam.child
    prepare_costs(puzzle, table)
    for index in range(list_moves(puzzle, table)):
        move = puzzle.moves[index]
        if is_pointless(puzzle, table, move):
            continue
        play(puzzle, table, move, child.table)
        child.step, child.move = node.step, move
        if is_won(child.table):
            return True
        if is_stranded(puzzle, child.table) or _seen_before(beam, child.table):
            continue
        tidier = move == DEAL or child.table.disorder < node.tidiest
        child.tidiest = child.table.disorder if tidier else node.tidiest
        child.idle = 0 if tidier else node.idle + 1
        queue, price = beam.queues[child.table.stage], cost_after(puzzle, table, move, child.table)
        if price < queue.limit and child.idle <= _PATIENCE:
            _offer(
                beam, queue, price + beam.penalty_weight * repeat_penalty(puzzle, beam.visits, child.table)
            )
    return False


@compiled
def _seen_before(beam: Beam, table: PileTable) -> bool:
    """Records a table, and returns whether it was known. A newer table may replace it, costing a repeat."""
    slot = table.key >> np.uint64(32) & beam.seen_mask
    seen: bool = beam.seen[slot] == table.key
    beam.seen[slot] = table.key
    return seen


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
    """Keeps the cheapest `breadth` candidates."""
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
    """Returns the value that belongs at `place` in sorted order. It reorders the values (quickselect)."""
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
def _overall_limit(beam: Beam) -> float:
    """Returns the cost of the last candidate that would be kept if all stages shared one queue."""
    count = 0
    for stage in range(STAGES):
        for index in range(beam.queues[stage].count):
            beam.ranking[count] = beam.queues[stage].costs[index]
            count += 1
    return _nth_smallest(beam.ranking, count, beam.breadth - 1) if count > beam.breadth else _NO_LIMIT


@compiled
def _next_layer(puzzle: Puzzle, beam: Beam) -> None:
    beam.count = 0
    beam.depth += 1
    for stage in range(STAGES):
        if beam.queues[stage].count > beam.breadth:
            _cut(beam, beam.queues[stage])
    limit = _overall_limit(beam) + beam.margin
    for stage in range(STAGES):
        queue = beam.queues[stage]
        for index in range(queue.count):
            if queue.costs[index] <= limit:
                node = queue.nodes[index]
                node.step = add_step(beam.tree, node.step, node.move)
                visit(puzzle, beam.visits, node.table)
                beam.layer[beam.count] = node
                beam.count += 1
