"""The table as the player sees it. No value here can hold the face of an unseen card."""

from functools import lru_cache
from typing import TypeAlias

from games.engine import RANK, SUITS, Card, Move, Position
from games.engine.cards import RUN_LENGTH

Pile: TypeAlias = bytes
"""A column from the bottom up, one byte a card: 16 × suit + rank, or `BACK`."""

Table: TypeAlias = tuple[Pile, ...]

BACK = 0
RANK_BITS = 15

CODES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK.items()}
_WHOLE_RUNS = tuple(bytes(range(16 * suit + RUN_LENGTH, 16 * suit, -1)) for suit in range(len(SUITS)))


def seen(position: Position) -> Table:
    return tuple([_pile(len(down), up) for down, up in position.columns])


@lru_cache(maxsize=256)
def _pile(hidden: int, up: tuple[Card, ...]) -> Pile:
    return bytes([BACK] * hidden + [CODES[card] for card in up])


def joined(pile: Pile, cards: Pile) -> Pile:
    """The pile with cards put on it, less the run that they complete."""
    pile += cards
    return pile[:-RUN_LENGTH] if pile.endswith(_WHOLE_RUNS) else pile


def after(table: Table, move: Move) -> Table:
    """The table after a legal move. A card that would turn up stays a `BACK`."""
    piles = list(table)
    piles[move.source] = table[move.source][: -move.size]
    piles[move.target] = joined(table[move.target], table[move.source][-move.size :])
    return tuple(piles)
