"""The search for a win on a hard deal: best first, with the stages taking turns.

Costs and penalties only order the work. Like the proof, it drops nothing but repeated tables, stranded
ones and dead ends, so running out of leads means that the position is lost.
"""

from typing import Annotated

from games.compiling import Array, Record, compiled, entry_point, wide
from games.solver.search.dead_ends import DeadEnds, is_dead_end
from games.solver.search.network import STAGES
from games.solver.search.piles import out_of_piles
from games.solver.search.repeat_penalty import Visits, repeat_penalty, visit
from games.solver.search.scoring import cost_after, is_pointless, prepare_costs
from games.solver.search.search_tree import SearchTree, add_step
from games.solver.search.table_set import TableSet, add_if_new, is_crowded
from games.solver.search.tables import (
    EXHAUSTED,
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

MAX_TABLES = 1_400_000
MAX_LEADS = 1 << 22
"""The size of a heap, and the most slots of `reached`. Each lead takes a slot, so no heap overflows."""
_TURNS = (0, 1, 2, 0, 3, 4, 0, 1, 5)
"""The stages in order of play. The last stages have by far the most tables."""
_POINTLESS = 20
"""The extra cost of a pointless move. There are many, and they would crowd out the rest."""
_SLACK = 1.2
"""How much a lead's penalty may have grown before it goes back in its heap."""


class Lead(Record):
    """A move not yet followed."""

    price: Annotated[float, "f4"]
    """Its cost, and its repeat penalty when last looked at."""
    cost: Annotated[float, "f4"]
    parent: Annotated[int, "i4"]
    move: Annotated[int, "i4"]


class Heap(Record):
    count: Annotated[int, "i8"]
    leads: Annotated[Array, Lead, MAX_LEADS]


class Frontier(Record):
    turn: Annotated[int, "i8"]
    waiting: Annotated[int, "i8"]
    """The leads in all heaps."""
    lead: Annotated[Lead, Lead]
    child: Annotated[PileTable, PileTable]
    heaps: Annotated[Array, Heap, STAGES]
    tables: Annotated[Array, PileTable, MAX_TABLES]
    """The table at each step of the tree."""
    tree: Annotated[SearchTree, SearchTree]
    visits: Annotated[Visits, Visits]
    dead_ends: Annotated[DeadEnds, DeadEnds]
    reached: Annotated[TableSet, TableSet]


@entry_point
def advance_frontier(puzzle: Puzzle, frontier: Frontier, effort: int) -> int:
    """Expands up to `effort` more tables, and returns the search's status."""
    tree = frontier.tree
    if tree.count == 0:
        copy_table(puzzle.start, frontier.tables[0])
        add_if_new(frontier.reached, puzzle.start)
        tree.count = 1
    for _ in range(effort):
        if tree.count == MAX_TABLES or is_crowded(frontier.reached) or out_of_piles(puzzle.piles):
            return GAVE_UP
        if _expand(puzzle, frontier, tree.count - 1):
            return WON
        if frontier.waiting == 0:
            return EXHAUSTED
        _follow_best_lead(puzzle, frontier, _next_heap(frontier))
    return RUNNING


@compiled
def _expand(puzzle: Puzzle, frontier: Frontier, step: int) -> bool:
    """Adds a lead for each move to a new table. Stops at a win."""
    table, child, lead = frontier.tables[step], frontier.child, frontier.lead
    visit(puzzle, frontier.visits, table)
    if is_dead_end(puzzle, frontier.dead_ends, table):
        return False
    prepare_costs(puzzle, table)
    for index in range(list_moves(puzzle, table)):
        move = puzzle.moves[index]
        play(puzzle, table, move, child)
        if is_won(child):
            add_step(frontier.tree, step, move)
            return True
        if not is_stranded(puzzle, child) and add_if_new(frontier.reached, child):
            lead.parent, lead.move, lead.cost = step, move, cost_after(puzzle, table, move, child)
            lead.cost += _POINTLESS * is_pointless(puzzle, table, move)
            lead.price = lead.cost + repeat_penalty(puzzle, frontier.visits, child)
            _push(frontier.heaps[child.stage], lead)
            frontier.waiting += 1
    return False


@compiled
def _next_heap(frontier: Frontier) -> Heap:
    while True:
        frontier.turn = (frontier.turn + 1) % len(_TURNS)
        heap: Heap = frontier.heaps[_TURNS[frontier.turn]]
        if heap.count:
            return heap


@compiled
def _follow_best_lead(puzzle: Puzzle, frontier: Frontier, heap: Heap) -> None:
    """Plays the cheapest lead. Prices only rise, so only the top of the heap has to be priced again."""
    table, lead = frontier.tables[frontier.tree.count], frontier.lead
    while True:
        _copy_lead(heap.leads[0], lead)
        play(puzzle, frontier.tables[lead.parent], wide(lead.move), table)
        price = lead.cost + repeat_penalty(puzzle, frontier.visits, table)
        if price <= lead.price + _SLACK:
            break
        lead.price = price
        _replace_top(heap, lead)
    add_step(frontier.tree, lead.parent, lead.move)
    heap.count -= 1
    frontier.waiting -= 1
    _replace_top(heap, heap.leads[heap.count])


@compiled
def _push(heap: Heap, lead: Lead) -> None:
    place = heap.count
    heap.count += 1
    while place and heap.leads[(place - 1) >> 1].price > lead.price:
        _copy_lead(heap.leads[(place - 1) >> 1], heap.leads[place])
        place = (place - 1) >> 1
    _copy_lead(lead, heap.leads[place])


@compiled
def _replace_top(heap: Heap, lead: Lead) -> None:
    place = 0
    while 2 * place + 1 < heap.count:
        below = 2 * place + 1
        if below + 1 < heap.count:
            below += heap.leads[below + 1].price < heap.leads[below].price
        if heap.leads[below].price >= lead.price:
            break
        _copy_lead(heap.leads[below], heap.leads[place])
        place = below
    _copy_lead(lead, heap.leads[place])


@compiled
def _copy_lead(lead: Lead, copy: Lead) -> None:
    copy.price, copy.cost, copy.parent, copy.move = lead.price, lead.cost, lead.parent, lead.move
