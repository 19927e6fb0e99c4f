"""Plans the simulated player's moves by a short search, up to the next card that would be shown.

Nothing here can reach the face of an unseen card. Cards are numbered by their place in the deal, and a
`Layout` says only what each lies on, so a move changes one entry and its cost takes two look-ups.
"""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, wide
from games.solver.search.piles import hash64

CARDS = 104
COLUMNS = 10
FLOOR = CARDS
"""Column `c` starts from the place `FLOOR + c`, which cards lie on as they do on each other."""
PLACES = 128

# A face is 16 times the suit plus the rank from 1, or one of these. Neither has a rank or continues a run.
BARE = 64
BACK = 80
FACES = BACK + 1

MAX_PLANS = 1024
"""How many plans one search considers."""
_STEP = 4
"""The cost of a move."""
_TURN = 280
"""Turning a card comes before dealing."""
_UNFILLED = 120
"""Per gap left before a deal. It exceeds what filling one can cost, so gaps do get filled."""
_TURN_NOISE = 96
_DEAL_NOISE = 32
"""The most that chance adds to a plan that turns a card, and to one that ends in a deal."""
_SLOTS = 4096
WHOLE_RUN = 13


class Layout(Record):
    under: Annotated[Array, "u1", CARDS]
    last: Annotated[Array, "u1", COLUMNS]
    cards: Annotated[int, "i2"]
    """How many are on the table."""


class Plan(Record):
    """A layout that some moves would lead to. It is built only if it gets expanded."""

    layout: Annotated[Layout, Layout]
    key: Annotated[np.uint64, "u8"]
    gain: Annotated[int, "i4"]
    steps: Annotated[int, "i2"]
    parent: Annotated[int, "i2"]
    card: Annotated[int, "u1"]
    source: Annotated[int, "u1"]
    target: Annotated[int, "u1"]
    completes: Annotated[bool, "?"]


class Planner(Record):
    width: Annotated[int, "i8"]
    costs: Annotated[Array, "i4", FACES, FACES]
    """How bad it is for the second face to lie on the first."""
    salt: Annotated[int, "i8"]
    """New for each search: the source of its noise, and what keeps its keys apart from older ones."""
    count: Annotated[int, "i8"]
    best: Annotated[int, "i8"]
    best_prospect: Annotated[int, "i8"]
    waiting: Annotated[int, "i8"]
    heap: Annotated[Array, "i8", MAX_PLANS]
    runs: Annotated[Array, "i8", COLUMNS]
    plans: Annotated[Array, Plan, MAX_PLANS]
    seen: Annotated[Array, "u8", _SLOTS]


@compiled
def run_length(layout: Layout, faces: Array, column: int) -> int:
    card, length = layout.last[column], 1
    if card >= FLOOR:
        return 0
    while faces[layout.under[card]] == faces[card] + 1:
        card = layout.under[card]
        length += 1
    return length


@compiled
def beneath(layout: Layout, card: int, depth: int) -> int:
    for _ in range(depth):
        card = layout.under[card]
    return card


@compiled
def remove_run(layout: Layout, column: int) -> None:
    layout.last[column] = beneath(layout, wide(layout.last[column]), wide(WHOLE_RUN))
    layout.cards -= WHOLE_RUN


@compiled
def best_plan(planner: Planner, layout: Layout, faces: Array, stock_left: bool) -> Plan:
    """The best plan found. It has no steps if nothing beats dealing at once, or giving up."""
    start = planner.plans[0]
    start.layout = layout
    planner.salt += PLACES
    start.key, start.gain, start.steps = hash64(planner.salt), 0, 0
    planner.count, planner.waiting, planner.best = 1, 0, 0
    number = wide(0)
    while True:
        _expand(planner, number, faces, stock_left)
        if planner.waiting == 0 or planner.count == MAX_PLANS:
            break
        number = _pop(planner)
        _build_layout(planner, number)
    if planner.best:
        _build_layout(planner, planner.best)
    best: Plan = planner.plans[planner.best]
    return best


@compiled
def _build_layout(planner: Planner, number: int) -> None:
    plan = planner.plans[number]
    plan.layout = planner.plans[plan.parent].layout
    layout = plan.layout
    left = layout.under[plan.card]
    layout.under[plan.card] = layout.last[plan.target]
    layout.last[plan.target] = layout.last[plan.source]
    layout.last[plan.source] = left
    if plan.completes:
        remove_run(layout, wide(plan.target))


@compiled
def _expand(planner: Planner, number: int, faces: Array, stock_left: bool) -> None:
    layout, gap, gaps = planner.plans[number].layout, -1, 0
    for column in range(planner.width):
        planner.runs[column] = run_length(layout, faces, column)
        if planner.runs[column] == 0:
            gap, gaps = column, gaps + 1
    if number == 0:
        planner.best_prospect = -_UNFILLED * gaps * stock_left
    for source in range(planner.width):
        run, lowest = planner.runs[source], faces[layout.last[source]] & 15
        for target in range(planner.width if run else 0):
            size = wide(faces[layout.last[target]] & 15) - lowest
            if target == gap:
                # Splitting a run serves only to fill a gap, and then one card will do.
                size = 1 if stock_left else run
            while 1 <= size <= run and planner.count < MAX_PLANS:
                _consider(planner, number, faces, source, target, size, gaps, stock_left)
                size = run if target == gap and size < run else 0


@compiled
def _consider(
    planner: Planner,
    parent: int,
    faces: Array,
    source: int,
    target: int,
    size: int,
    gaps: int,
    stock_left: bool,
) -> None:
    before = planner.plans[parent]
    layout = before.layout
    card = beneath(layout, wide(layout.last[source]), size - 1)
    left, onto, face = wide(layout.under[card]), wide(layout.last[target]), faces[card]
    key = before.key + hash64(card * PLACES + onto) - hash64(card * PLACES + left)
    slot = key % np.uint64(_SLOTS)
    if (left >= FLOOR and onto >= FLOOR) or planner.seen[slot] == key or key == planner.plans[0].key:
        return
    planner.seen[slot] = key

    gain = before.gain + planner.costs[faces[left], face] - planner.costs[faces[onto], face]
    gaps += (left >= FLOOR) - (onto >= FLOOR)
    turns = faces[left] == BACK
    completes = faces[onto] == face + 1 and planner.runs[target] + size == WHOLE_RUN
    if completes:
        if stock_left and layout.cards - WHOLE_RUN < planner.width:
            return  # Too few cards would be left to deal onto.
        king = beneath(layout, onto, planner.runs[target] - 1)
        base = layout.under[king]
        gain += planner.costs[faces[base], faces[king]]
        gaps += base >= FLOOR
        turns |= faces[base] == BACK

    plan = planner.plans[planner.count]
    plan.key, plan.gain, plan.steps, plan.parent = key, gain, before.steps + 1, parent
    plan.card, plan.source, plan.target, plan.completes = card, source, target, completes
    prospect = gain - _STEP * plan.steps
    if turns:
        # Which column to open is where players differ most, so that is where chance comes in.
        noise = wide(int(hash64(planner.salt + left) >> np.uint64(33))) % _TURN_NOISE
        prospect += _TURN + noise
    else:
        _push(planner, prospect * MAX_PLANS + planner.count)
        if stock_left:
            prospect -= _UNFILLED * gaps
            if gaps == 0:
                prospect += wide(int(key >> np.uint64(33))) % _DEAL_NOISE
    if prospect > planner.best_prospect:
        planner.best, planner.best_prospect = planner.count, prospect
    planner.count += 1


@compiled
def _push(planner: Planner, entry: int) -> None:
    place = planner.waiting
    planner.waiting += 1
    while place and planner.heap[(place - 1) >> 1] < entry:
        planner.heap[place] = planner.heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    planner.heap[place] = entry


@compiled
def _pop(planner: Planner) -> int:
    """The number of the most promising plan that has not been expanded."""
    top: int = planner.heap[0]
    planner.waiting -= 1
    entry, place, child = planner.heap[planner.waiting], 0, 1
    while child < planner.waiting:
        child += child + 1 < planner.waiting and planner.heap[child + 1] > planner.heap[child]
        if planner.heap[child] <= entry:
            break
        planner.heap[place] = planner.heap[child]
        place, child = child, 2 * child + 1
    planner.heap[place] = entry
    return top % MAX_PLANS
