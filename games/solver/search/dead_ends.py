"""Proves that a table with at most one deal left can never complete a run, by losing an easier game.

In that game the first card of each run is *fixed* until it is lifted. From then on it is *loose*, like the
rest of its run, and loose cards may be arranged in any way at all. They only need room: each needs a card one
rank higher, or an empty column. Every real line is also a line of the easier game, where the countless tables
that differ by reversible moves are one. A dealt card is fixed too. It holds down its column's fixed card, but
covers no loose one.
"""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, wide
from games.solver.search.cards import NO_CARD, OFF_SUIT, ON_NOTHING, rank
from games.solver.search.piles import EMPTY, hash64
from games.solver.search.tables import COLUMNS, MAX_CARDS, PileTable, Puzzle

_KING = 12
_WHOLE_SUIT = (1 << 13) - 1
_MEMORY_BITS = 18
_MOST_STEPS = 1000
"""After this many steps the search gives up, and the table does not count as a dead end."""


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
    stage: Annotated[int, "i4"]
    dealt: Annotated[int, "i4"]
    """A bit for each column whose dealt card is still fixed."""
    column: Annotated[int, "i4"]
    """The next whose card the search will lift. After the last comes the deal."""


class DeadEnds(Record):
    path: Annotated[Array, Outline, MAX_CARDS + 3]
    known: Annotated[Array, "u8", 1 << _MEMORY_BITS]
    """Keys of outlines, with the lowest bit set for a dead one. A newer key may replace an older."""


@compiled
def is_dead_end(puzzle: Puzzle, ends: DeadEnds, table: PileTable) -> bool:
    """Searches the easier game depth first. A won table is no dead end, nor is one with more deals left."""
    if table.stage > 1 or not table.cards:
        return False
    _outline(puzzle, table, ends.path[0])
    depth = 0
    for _ in range(_MOST_STEPS):
        outline = ends.path[depth]
        if not outline.column:
            _lift_for_free(puzzle, outline)
            known = ends.known[_slot(outline)]
            if _completes_a_run(outline) or known == _entry(outline, 0):
                for index in range(depth + 1):
                    ends.known[_slot(ends.path[index])] = _entry(ends.path[index], 0)
                return False
            if known == _entry(outline, 1):
                outline.column = puzzle.width + 1
        while outline.column < puzzle.width and not _has_room(puzzle, outline, wide(outline.column)):
            outline.column += 1
        if outline.column < puzzle.width + outline.stage:
            depth += 1
            ends.path[depth] = outline
            ends.path[depth].column = 0
            if outline.column < puzzle.width:
                _lift(puzzle, ends.path[depth], wide(outline.column))
            else:
                _deal(puzzle, ends.path[depth])
            outline.column += 1
        else:
            ends.known[_slot(outline)] = _entry(outline, 1)
            if not depth:
                return True
            depth -= 1
    return False


@compiled
def _slot(outline: Outline) -> np.uint64:
    return outline.key >> np.uint64(64 - _MEMORY_BITS)


@compiled
def _entry(outline: Outline, dead: int) -> np.uint64:
    return outline.key >> np.uint64(1) << np.uint64(1) | np.uint64(dead)


@compiled
def _outline(puzzle: Puzzle, table: PileTable, outline: Outline) -> None:
    outline.stage, outline.key = table.stage, np.uint64(2 * table.stage)
    outline.ready = outline.gaps = outline.dealt = outline.column = 0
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
    """Returns whether the column's fixed card has somewhere to go, and could start a bare run."""
    card = wide(puzzle.piles.at[outline.fixed[column]].card)
    card = puzzle.incoming[1, column] if outline.dealt >> column & 1 else card
    if card == NO_CARD:
        return False
    gaps: int = outline.gaps - (outline.homeless[rank(card)] >= 0)
    while not gaps and rank(card) and outline.homeless[rank(card) - 1] >= 0:
        card -= 1
        if not outline.ready >> card & 1:
            return False
    return gaps >= 0


@compiled
def _lift_for_free(puzzle: Puzzle, outline: Outline) -> None:
    """Lifts the cards that lie in order or on nothing. Each frees as much room as it takes."""
    lifted = True
    while lifted:
        lifted = False
        for column in range(puzzle.width):
            how = puzzle.piles.at[outline.fixed[column]].joint
            free = (how == OFF_SUIT) | (how == ON_NOTHING) and not outline.dealt >> column & 1
            if free and _has_room(puzzle, outline, column):
                _lift(puzzle, outline, column)
                lifted = True


@compiled
def _lift(puzzle: Puzzle, outline: Outline, column: int) -> None:
    if outline.dealt >> column & 1:
        outline.dealt ^= 1 << column
        outline.key -= hash64(-2000 - column)
        _loosen(outline, puzzle.incoming[1, column])
    else:
        pile = puzzle.piles.at[outline.fixed[column]]
        outline.key -= pile.key * puzzle.factors[1, column]
        _loosen(outline, wide(pile.card))
        _uncover(puzzle, outline, column, wide(pile.below))


@compiled
def _deal(puzzle: Puzzle, outline: Outline) -> None:
    outline.stage = 0
    outline.key -= np.uint64(2)
    for column in range(puzzle.width):
        if puzzle.incoming[1, column] != NO_CARD:
            outline.dealt |= 1 << column
            outline.key += hash64(-2000 - column)
            _offer(outline, puzzle.incoming[1, column])


@compiled
def _uncover(puzzle: Puzzle, outline: Outline, column: int, number: int) -> None:
    """Brings a pile's last run into play."""
    outline.gaps += number == EMPTY
    while number != EMPTY:
        pile = puzzle.piles.at[number]
        _offer(outline, wide(pile.card))
        if pile.run == 1:
            outline.key += pile.key * puzzle.factors[1, column]
            break
        _loosen(outline, wide(pile.card))
        number = pile.below
    outline.fixed[column] = number


@compiled
def _offer(outline: Outline, card: int) -> None:
    """Lets a card take a loose one."""
    lower = rank(card) - 1 & 15
    outline.gaps += outline.homeless[lower] > 0
    outline.homeless[lower] -= 1
    outline.ready |= wide(rank(card) == _KING) << card


@compiled
def _loosen(outline: Outline, card: int) -> None:
    outline.homeless[rank(card)] += 1
    outline.gaps -= outline.homeless[rank(card)] > 0
    outline.ready |= 1 << card
    outline.key += hash64(-1000 - card)
