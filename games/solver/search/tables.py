"""The rules, compiled: a table is a pile for each column and the number of deals left."""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, entry_point, wide
from games.solver.search.cards import NO_CARD, ON_HIDDEN, rank
from games.solver.search.network import STAGES, UNITS
from games.solver.search.piles import EMPTY, Piles, covered, forget_piles, hash64, lifted, new_pile

COLUMNS = 10
MAX_CARDS = 104
MAX_MOVES = 512
"""Room for one table's moves. The most is about 300: five runs of twelve cards and five empty columns."""
DEAL = 0
"""The number of the deal as a move. Any other move is `size << 8 | source << 4 | target`."""

RUNNING, WON, EXHAUSTED, GAVE_UP = range(4)
"""The statuses of a search."""


class PileTable(Record):
    key: Annotated[np.uint64, "u8"]
    """Equal for tables that differ at most in the order of columns that get no more cards."""
    piles: Annotated[Array, "i4", COLUMNS]
    stage: Annotated[int, "i2"]
    cards: Annotated[int, "i2"]
    disorder: Annotated[int, "i2"]


class Puzzle(Record):
    """A position to solve, and all that its tables share."""

    piles: Annotated[Piles, Piles]
    sums: Annotated[Array, "f4", 3, UNITS]
    """Room for the network's sums: of the table in hand, halfway through a move, and after it."""
    width: Annotated[int, "i8"]
    deals: Annotated[int, "i8"]
    columns: Annotated[Array, "i8", COLUMNS, MAX_CARDS + 1]
    """The cards of each column at the start, ending with `NO_CARD`."""
    hidden: Annotated[Array, "i8", COLUMNS]
    incoming: Annotated[Array, "i8", STAGES, COLUMNS]
    """The card that each stage's deal puts on each column."""
    factors: Annotated[Array, "u8", STAGES, COLUMNS]
    start: Annotated[PileTable, PileTable]
    moves: Annotated[Array, "i8", MAX_MOVES]
    """What `list_moves` last found."""


@entry_point
def lay_out(puzzle: Puzzle) -> None:
    """Forgets every pile, and makes the starting table."""
    forget_piles(puzzle.piles)
    for column in range(puzzle.width):
        puzzle.start.piles[column] = _first_pile(puzzle, column)
        for stage in range(STAGES):
            # Safe: columns that get no more cards obey the same rules, so swapping them changes no verdict.
            place = COLUMNS if puzzle.incoming[stage, column] == NO_CARD else column
            puzzle.factors[stage, column] = hash64(-2 - stage * 16 - place) | np.uint64(1)
    puzzle.start.stage = puzzle.deals
    _sum_up(puzzle, puzzle.start)


@compiled
def _first_pile(puzzle: Puzzle, column: int) -> int:
    piles, cards = puzzle.piles, puzzle.columns[column]
    number, height, buried = wide(EMPTY), 0, False
    while cards[height] != NO_CARD:
        size = piles.at[number].size
        if buried or 0 < height <= puzzle.hidden[column]:
            # A composed position may bury a whole run. It leaves once uncovered, so the card on it
            # rests on the pile beneath it, and is as unattached to that as to a face-down card.
            number = new_pile(piles, number, cards[height], wide(ON_HIDDEN))
            piles.at[number].size = height + 1
        else:
            number = covered(piles, number, cards[height])
        buried = piles.at[number].size < size
        height += 1
    return number


@compiled
def _sum_up(puzzle: Puzzle, table: PileTable) -> None:
    key, cards, disorder = np.uint64(0), 0, 0
    for column in range(puzzle.width):
        pile = puzzle.piles.at[table.piles[column]]
        key += pile.key * puzzle.factors[table.stage, column]
        cards += pile.size
        disorder += pile.disorder
    table.key, table.cards, table.disorder = key, cards, disorder


@compiled
def copy_table(table: PileTable, copy: PileTable) -> None:
    copy.key, copy.stage, copy.cards, copy.disorder = table.key, table.stage, table.cards, table.disorder
    for column in range(COLUMNS):
        copy.piles[column] = table.piles[column]


@compiled
def is_won(table: PileTable) -> bool:
    return table.cards == 0 and table.stage == 0


@compiled
def is_stranded(puzzle: Puzzle, table: PileTable) -> bool:
    """Returns whether too few cards are left to fill every column, so that the stock can never be dealt."""
    return table.stage > 0 and table.cards < puzzle.width


@compiled
def unpack_move(move: int) -> tuple[int, int, int]:
    """Returns a move's source, target and size."""
    return move >> 4 & 15, move & 15, move >> 8


@compiled
def list_moves(puzzle: Puzzle, table: PileTable) -> int:
    """Puts every legal move in `puzzle.moves`, and returns how many there are."""
    at, count, gaps = puzzle.piles.at, 0, False
    for target in range(puzzle.width):
        gap = table.piles[target] == EMPTY
        gaps |= gap
        wanted = rank(at[table.piles[target]].card)
        for source in range(puzzle.width):
            pile = at[table.piles[source]]
            if gap:
                for size in range(1, pile.run + 1):
                    puzzle.moves[count] = size << 8 | source << 4 | target
                    count += 1
            else:
                # Written whether legal or not, and kept only if so: a branch here would mispredict.
                size = wanted - rank(pile.card)
                puzzle.moves[count] = size << 8 | source << 4 | target
                count += (size >= 1) & (size <= pile.run)
    puzzle.moves[count] = DEAL
    return count + (table.stage > 0 and not gaps)


@compiled
def play(puzzle: Puzzle, table: PileTable, move: int, after: PileTable) -> None:
    """Plays a legal move on `table`, and writes the result to `after`."""
    piles = puzzle.piles
    copy_table(table, after)
    if move == DEAL:
        for column in range(puzzle.width):
            card = puzzle.incoming[table.stage, column]
            if card != NO_CARD:
                after.piles[column] = covered(piles, wide(table.piles[column]), card)
        after.stage -= 1
    else:
        source, target, size = unpack_move(move)
        taken, grown = wide(table.piles[source]), wide(table.piles[target])
        for offset in range(size - 1, -1, -1):
            grown = covered(piles, grown, piles.at[taken].card + offset)
        after.piles[source] = lifted(piles, taken, size)
        after.piles[target] = grown
    _sum_up(puzzle, after)
