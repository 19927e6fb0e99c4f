"""Proves that a table with no stock can never complete a run, by losing an easier game.

In that game the first card of each run is *fixed* until it is lifted. From then on it is *loose*, like the
rest of its run, and loose cards may be arranged in any way at all. They only need room: each needs a card one
rank higher, or an empty column. Every real line is also a line of the easier game, where the countless tables
that differ by reversible moves are one.
"""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, wide
from games.solver.search.cards import OFF_SUIT, ON_NOTHING, rank
from games.solver.search.piles import EMPTY, hash64
from games.solver.search.tables import COLUMNS, MAX_CARDS, Puzzle, Table

_KING = 12
_WHOLE_SUIT = (1 << 13) - 1
_MEMORY_BITS = 18
_MOST_STEPS = 2000
"""After so many, a table gets the benefit of the doubt."""


class Outline(Record):
    """A table of the easier game."""

    key: Annotated[np.uint64, "u8"]
    ready: Annotated[int, "i8"]
    """A bit for each card that could join a whole run: a loose one, or an uncovered king."""
    fixed: Annotated[Array, "i4", COLUMNS]
    """For each column, the pile that ends in its last fixed card."""
    homeless: Annotated[Array, "i1", 16]
    """By rank, the loose cards less the uncovered cards that could take them. The last place is a dummy."""
    gaps: Annotated[int, "i4"]
    """The columns with no fixed card, less the loose cards that need one."""
    column: Annotated[int, "i4"]
    """The next whose card the search will lift."""


class DeadEnds(Record):
    path: Annotated[Array, Outline, MAX_CARDS + 2]
    known: Annotated[Array, "u8", 1 << _MEMORY_BITS]
    """Keys of outlines, with the lowest bit set for a dead one. A newer key may replace an older."""


@compiled
def is_dead_end(puzzle: Puzzle, ends: DeadEnds, table: Table) -> bool:
    """Searches the easier game depth first. A won table is no dead end, nor is one with stock left."""
    if table.stage or not table.cards:
        return False
    _outline(puzzle, table, ends.path[0])
    depth = 0
    for _ in range(_MOST_STEPS):
        outline = ends.path[depth]
        if not outline.column:
            _lift_for_free(puzzle, outline)
            known = ends.known[_slot(outline)]
            if _completes_a_run(outline) or known == _entry(outline, 0):
                break
            if known == _entry(outline, 1):
                outline.column = puzzle.width
        while outline.column < puzzle.width and not _has_room(puzzle, outline, wide(outline.column)):
            outline.column += 1
        if outline.column < puzzle.width:
            depth += 1
            ends.path[depth] = outline
            ends.path[depth].column = 0
            _lift(puzzle, ends.path[depth], wide(outline.column))
            outline.column += 1
        else:
            ends.known[_slot(outline)] = _entry(outline, 1)
            if not depth:
                return True
            depth -= 1
    for index in range(depth + 1):
        ends.known[_slot(ends.path[index])] = _entry(ends.path[index], 0)
    return False


@compiled
def _slot(outline: Outline) -> np.uint64:
    return outline.key >> np.uint64(64 - _MEMORY_BITS)


@compiled
def _entry(outline: Outline, dead: int) -> np.uint64:
    return outline.key >> np.uint64(1) << np.uint64(1) | np.uint64(dead)


@compiled
def _outline(puzzle: Puzzle, table: Table, outline: Outline) -> None:
    outline.key = outline.ready = outline.gaps = outline.column = 0
    for index in range(16):
        outline.homeless[index] = 0
    for column in range(puzzle.width):
        _uncover(puzzle, outline, column, wide(table.piles[column]))


@compiled
def _completes_a_run(outline: Outline) -> bool:
    found = False
    for suit in range(4):
        found |= outline.ready >> 16 * suit & _WHOLE_SUIT == _WHOLE_SUIT
    return found


@compiled
def _has_room(puzzle: Puzzle, outline: Outline, column: int) -> bool:
    """Whether the column's fixed card has somewhere to go, and could be made the first of a bare run."""
    if outline.fixed[column] == EMPTY:
        return False
    card = wide(puzzle.piles.at[outline.fixed[column]].card)
    gaps: int = outline.gaps - (outline.homeless[rank(card)] >= 0)
    while not gaps and rank(card) and outline.homeless[rank(card) - 1] >= 0:
        card -= 1
        if not outline.ready >> card & 1:
            return False
    return gaps >= 0


@compiled
def _lift_for_free(puzzle: Puzzle, outline: Outline) -> None:
    """A card that lies in order, or on nothing, leaves as much room as it takes. Lifting it cannot hurt."""
    lifted = True
    while lifted:
        lifted = False
        for column in range(puzzle.width):
            how = puzzle.piles.at[outline.fixed[column]].joint
            if (how == OFF_SUIT) | (how == ON_NOTHING) and _has_room(puzzle, outline, column):
                _lift(puzzle, outline, column)
                lifted = True


@compiled
def _lift(puzzle: Puzzle, outline: Outline, column: int) -> None:
    pile = puzzle.piles.at[outline.fixed[column]]
    outline.key -= pile.key
    _loosen(outline, wide(pile.card))
    _uncover(puzzle, outline, column, wide(pile.below))


@compiled
def _uncover(puzzle: Puzzle, outline: Outline, column: int, number: int) -> None:
    """Brings a pile's last run into play."""
    outline.gaps += number == EMPTY
    while number != EMPTY:
        pile = puzzle.piles.at[number]
        lower = rank(pile.card) - 1 & 15
        outline.gaps += outline.homeless[lower] > 0
        outline.homeless[lower] -= 1
        if pile.run == 1:
            outline.key += pile.key
            outline.ready |= wide(rank(pile.card) == _KING) << pile.card
            break
        _loosen(outline, wide(pile.card))
        number = pile.below
    outline.fixed[column] = number


@compiled
def _loosen(outline: Outline, card: int) -> None:
    outline.homeless[rank(card)] += 1
    outline.gaps -= outline.homeless[rank(card)] > 0
    outline.ready |= 1 << card
    outline.key += hash64(-1000 - card)
