"""Every column that a search meets, stored once and known by its number.

A pile is a card and the pile that remains when that card goes. A search meets far fewer piles than tables,
so all that depends on one column alone is worked out once, when its pile is first made.
"""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, wide
from games.solver.search.cards import (
    IN_SUIT,
    NO_CARD,
    OFF_SUIT,
    ON_HIDDEN,
    ON_NOTHING,
    PAIRS,
    joint,
    pair,
    rank,
)
from games.solver.search.network import UNITS, Network

EMPTY = 0
MAX_PILES = 200_000
_SPARE_PILES = 4096
"""Room that is kept free, for more piles than all the moves of one table can make."""
_WHOLE_RUN = 13
_KING = 12
_DISORDER = (0, 2, 5, 5, 2, 6)
"""Roughly how much work it takes to undo each kind of joint."""


class Pile(Record):
    key: Annotated[np.uint64, "u8"]
    """A random-looking number, from which tables are hashed."""
    below: Annotated[int, "i4"]
    """The column once the last card has gone, with any uncovered card turned up."""
    anchor: Annotated[int, "i4"]
    """The pile that ends with the first card of this one's descending tail, whatever the suits.

    It is `EMPTY` for a tail that is only parked in an empty column, as anything but a king may leave again.
    """
    sibling: Annotated[int, "i4"]
    children: Annotated[Array, "i4", 8]
    """The known piles of one more card: a small hash table, chained through `sibling`."""
    card: Annotated[int, "i2"]
    run: Annotated[int, "i2"]
    """How many cards can move together."""
    size: Annotated[int, "i2"]
    disorder: Annotated[int, "i2"]
    joint: Annotated[int, "i2"]


class Piles(Record):
    vectors: Annotated[Array, "f4", MAX_PILES, UNITS]
    """What the network makes of each pile."""
    at: Annotated[Array, Pile, MAX_PILES]
    network: Annotated[Network, Network]
    count: Annotated[int, "i8"]


@compiled
def hash64(number: int) -> np.uint64:
    """Scrambles a number with the SplitMix64 mixing function."""
    bits = np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compiled
def forget_piles(piles: Piles) -> None:
    empty = piles.at[EMPTY]
    empty.key = hash64(wide(EMPTY))
    empty.card = NO_CARD
    for slot in range(8):
        empty.children[slot] = EMPTY
    for unit in range(UNITS):
        piles.vectors[EMPTY, unit] = piles.network.empty[unit]
    piles.count = 1


@compiled
def out_of_piles(piles: Piles) -> bool:
    return piles.count > MAX_PILES - _SPARE_PILES


@compiled
def new_pile(piles: Piles, below: int, card: int, how: int) -> int:
    """Stores the pile in which `card` lies on `below` by the joint `how`, and returns its number."""
    number = piles.count
    piles.count += 1
    pile, under = piles.at[number], piles.at[below]
    pile.key = hash64(number)
    pile.below = below
    parked = how == ON_NOTHING and rank(card) != _KING
    pile.anchor = under.anchor if how <= OFF_SUIT or parked else number
    pile.card = card
    pile.run = under.run + 1 if how == IN_SUIT else 1
    pile.size = under.size + 1
    pile.disorder = under.disorder + _DISORDER[how]
    pile.joint = how
    for slot in range(8):
        pile.children[slot] = EMPTY
    fading = piles.network.fading[how]
    covering = piles.network.covering[pair(wide(under.card), card) + PAIRS * (how == ON_HIDDEN)]
    before, vector = piles.vectors[below], piles.vectors[number]
    for unit in range(UNITS):
        vector[unit] = before[unit] * fading[unit] + covering[unit]
    return number


@compiled
def lifted(piles: Piles, number: int, size: int) -> int:
    """Returns the pile that remains when its last `size` cards go."""
    for _ in range(size):
        number = piles.at[number].below
    return number


@compiled
def covered(piles: Piles, number: int, card: int) -> int:
    """Returns the pile with one more card, less the run that this card may complete."""
    under = piles.at[number]
    if under.run == _WHOLE_RUN - 1 and under.card == card + 1:
        return lifted(piles, number, wide(under.run))
    slot = (card + (card >> 4)) & 7
    child: int = under.children[slot]
    while child != EMPTY and piles.at[child].card != card:
        child = piles.at[child].sibling
    if child == EMPTY:
        child = new_pile(piles, number, card, joint(under.card, card))
        piles.at[child].sibling = under.children[slot]
        under.children[slot] = child
    return child
