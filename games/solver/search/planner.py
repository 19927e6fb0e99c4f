"""How the simulated player thinks: a short look ahead, up to the next card that would be shown.

Nothing here can reach the face of an unseen card. Cards are numbered by their place in the deal, and a
`Layout` says only what each lies on, so a move changes one entry and its worth takes two look-ups.
"""

from typing import Annotated

import numpy as np

from games.solver.search.compiling import Array, Record, compiled, wide
from games.solver.search.piles import scrambled

CARDS = 104
COLUMNS = 10
FLOOR = CARDS
"""Column `c` starts from the place `FLOOR + c`, which cards lie on as they do on each other."""
PLACES = 128

# A face is 16 times the suit plus the rank from 1, or one of these. Neither has a rank or continues a run.
BARE = 64
BACK = 80
FACES = BACK + 1

MAX_IDEAS = 1024
"""How many layouts one plan considers."""
_STEP = 4
"""The cost of a move."""
_TURN = 280
"""Turning a card comes before dealing."""
_UNFILLED = 120
"""Per gap left before a deal. It exceeds what filling one can cost, so gaps do get filled."""
_TURN_WHIM = 96
_DEAL_WHIM = 32
"""The most that chance adds to a plan that turns a card, and to one that ends in a deal."""
_SLOTS = 4096
# One integer type for all arguments, or Numba would compile a function once for each.
WHOLE_RUN = 13


class Layout(Record):
    under: Annotated[Array, "u1", CARDS]
    last: Annotated[Array, "u1", COLUMNS]
    cards: Annotated[int, "i2"]
    """How many are on the table."""


class Idea(Record):
    """A layout that some moves would lead to. It is worked out only if it gets looked into."""

    layout: Annotated[Layout, Layout]
    key: Annotated[np.uint64, "u8"]
    gain: Annotated[int, "i4"]
    steps: Annotated[int, "i2"]
    parent: Annotated[int, "i2"]
    card: Annotated[int, "u1"]
    source: Annotated[int, "u1"]
    target: Annotated[int, "u1"]
    completes: Annotated[bool, "?"]


class Mind(Record):
    width: Annotated[int, "i8"]
    costs: Annotated[Array, "i4", FACES, FACES]
    """How bad it is for the second face to lie on the first."""
    salt: Annotated[int, "i8"]
    """New for each plan: the source of its whims, and what keeps its keys apart from older ones."""
    count: Annotated[int, "i8"]
    best: Annotated[int, "i8"]
    best_prospect: Annotated[int, "i8"]
    waiting: Annotated[int, "i8"]
    heap: Annotated[Array, "i8", MAX_IDEAS]
    runs: Annotated[Array, "i8", COLUMNS]
    ideas: Annotated[Array, Idea, MAX_IDEAS]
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
def plan(mind: Mind, layout: Layout, faces: Array, stock_left: bool) -> Idea:
    """The best idea found. It has no steps if nothing beats dealing at once, or giving up."""
    start = mind.ideas[0]
    start.layout = layout
    mind.salt += PLACES
    start.key, start.gain, start.steps = scrambled(mind.salt), 0, 0
    mind.count, mind.waiting, mind.best = 1, 0, 0
    number = wide(0)
    while True:
        _look_into(mind, number, faces, stock_left)
        if mind.waiting == 0 or mind.count == MAX_IDEAS:
            break
        number = _pop(mind)
        _work_out(mind, number)
    if mind.best:
        _work_out(mind, mind.best)
    best: Idea = mind.ideas[mind.best]
    return best


@compiled
def _work_out(mind: Mind, number: int) -> None:
    idea = mind.ideas[number]
    idea.layout = mind.ideas[idea.parent].layout
    layout = idea.layout
    left = layout.under[idea.card]
    layout.under[idea.card] = layout.last[idea.target]
    layout.last[idea.target] = layout.last[idea.source]
    layout.last[idea.source] = left
    if idea.completes:
        remove_run(layout, wide(idea.target))


@compiled
def _look_into(mind: Mind, number: int, faces: Array, stock_left: bool) -> None:
    layout, gap, gaps = mind.ideas[number].layout, -1, 0
    for column in range(mind.width):
        mind.runs[column] = run_length(layout, faces, column)
        if mind.runs[column] == 0:
            gap, gaps = column, gaps + 1
    if number == 0:
        mind.best_prospect = -_UNFILLED * gaps * stock_left
    for source in range(mind.width):
        run, lowest = mind.runs[source], faces[layout.last[source]] & 15
        for target in range(mind.width if run else 0):
            size = wide(faces[layout.last[target]] & 15) - lowest
            if target == gap:
                # Splitting a run serves only to fill a gap, and then one card will do.
                size = 1 if stock_left else run
            while 1 <= size <= run and mind.count < MAX_IDEAS:
                _consider(mind, number, faces, source, target, size, gaps, stock_left)
                size = run if target == gap and size < run else 0


@compiled
def _consider(
    mind: Mind, parent: int, faces: Array, source: int, target: int, size: int, gaps: int, stock_left: bool
) -> None:
    before = mind.ideas[parent]
    layout = before.layout
    card = beneath(layout, wide(layout.last[source]), size - 1)
    left, onto, face = wide(layout.under[card]), wide(layout.last[target]), faces[card]
    key = before.key + scrambled(card * PLACES + onto) - scrambled(card * PLACES + left)
    slot = key % np.uint64(_SLOTS)
    if (left >= FLOOR and onto >= FLOOR) or mind.seen[slot] == key or key == mind.ideas[0].key:
        return
    mind.seen[slot] = key

    gain = before.gain + mind.costs[faces[left], face] - mind.costs[faces[onto], face]
    gaps += (left >= FLOOR) - (onto >= FLOOR)
    turns = faces[left] == BACK
    completes = faces[onto] == face + 1 and mind.runs[target] + size == WHOLE_RUN
    if completes:
        if stock_left and layout.cards - WHOLE_RUN < mind.width:
            return  # Too few cards would be left to deal onto.
        king = beneath(layout, onto, mind.runs[target] - 1)
        base = layout.under[king]
        gain += mind.costs[faces[base], faces[king]]
        gaps += base >= FLOOR
        turns |= faces[base] == BACK

    idea = mind.ideas[mind.count]
    idea.key, idea.gain, idea.steps, idea.parent = key, gain, before.steps + 1, parent
    idea.card, idea.source, idea.target, idea.completes = card, source, target, completes
    prospect = gain - _STEP * idea.steps
    if turns:
        # Which column to open is where players differ most, so that is where chance comes in.
        whim = wide(int(scrambled(mind.salt + left) >> np.uint64(33))) % _TURN_WHIM
        prospect += _TURN + whim
    else:
        _push(mind, prospect * MAX_IDEAS + mind.count)
        if stock_left:
            prospect -= _UNFILLED * gaps
            if gaps == 0:
                prospect += wide(int(key >> np.uint64(33))) % _DEAL_WHIM
    if prospect > mind.best_prospect:
        mind.best, mind.best_prospect = mind.count, prospect
    mind.count += 1


@compiled
def _push(mind: Mind, entry: int) -> None:
    place = mind.waiting
    mind.waiting += 1
    while place and mind.heap[(place - 1) >> 1] < entry:
        mind.heap[place] = mind.heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    mind.heap[place] = entry


@compiled
def _pop(mind: Mind) -> int:
    """The number of the most promising idea that has not been looked into."""
    top: int = mind.heap[0]
    mind.waiting -= 1
    entry, place, child = mind.heap[mind.waiting], 0, 1
    while child < mind.waiting:
        child += child + 1 < mind.waiting and mind.heap[child + 1] > mind.heap[child]
        if mind.heap[child] <= entry:
            break
        mind.heap[place] = mind.heap[child]
        place, child = child, 2 * child + 1
    mind.heap[place] = entry
    return top % MAX_IDEAS
