"""The places of the cards that a game has never shown. A card that an undo hides again has been seen."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import Card, Column, Position


class NeverSeen(NamedTuple):
    depths: tuple[int, ...]
    """How many lie at the bottom of each column."""
    undealt: int
    """How many lie at the end of the stock."""

    @classmethod
    def after(cls, history: Sequence[Position]) -> "NeverSeen":
        depths = ([len(column.down) for column in position.columns] for position in history)
        undealt = min(len(position.stock) for position in history)
        return cls(tuple(map(min, zip(*depths, strict=True))), undealt)

    @property
    def size(self) -> int:
        return sum(self.depths) + self.undealt

    def then(self, position: Position) -> "NeverSeen":
        depths = tuple(map(min, self.depths, (len(column.down) for column in position.columns)))
        return NeverSeen(depths, min(self.undealt, len(position.stock)))

    def places(self) -> list[tuple[int, int]]:
        """Names each place, in the order of `cards`. A name stays the same throughout the game."""
        in_columns = [(column, depth) for column, depths in enumerate(self.depths) for depth in range(depths)]
        return in_columns + [(-1, left) for left in range(self.undealt, 0, -1)]

    def cards(self, position: Position) -> list[Card]:
        piles = zip(position.columns, self.depths, strict=True)
        in_stock = position.stock[len(position.stock) - self.undealt :]
        return [*(card for column, depth in piles for card in column.down[:depth]), *in_stock]

    def refilled(self, position: Position, cards: Iterable[Card]) -> Position:
        """Returns the position with other cards in these places."""
        supply = iter(cards)
        columns = tuple(
            Column((*(next(supply) for _ in range(depth)), *down[depth:]), up)
            for (down, up), depth in zip(position.columns, self.depths, strict=True)
        )
        known = position.stock[: len(position.stock) - self.undealt]
        return position._replace(columns=columns, stock=(*known, *supply))
