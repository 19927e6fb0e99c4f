"""The table as a person sees it: all that the player is ever given."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from games.engine import RANKS, Action, Card, Column, Mode, Position
from games.engine.cards import LINKS

BACK = "??"
"""Stands for a card that has not been shown."""


class SeenTable(NamedTuple):
    mode: Mode
    down: tuple[int, ...]
    """How many cards lie face down in each column."""
    up: tuple[tuple[Card, ...], ...]
    stock: int
    runs: tuple[str, ...]

    @classmethod
    def of(cls, position: Position) -> "SeenTable":
        down = tuple(len(column.down) for column in position.columns)
        up = tuple(column.up for column in position.columns)
        return cls(position.mode, down, up, len(position.stock), position.runs)

    @property
    def won(self) -> bool:
        return len(self.runs) == self.mode.runs_to_win

    @property
    def empty_columns(self) -> int:
        return self.up.count(())

    @property
    def links(self) -> int:
        """How many cards lie on the next higher card of their suit."""
        return sum(pair in LINKS for pile in self.up for pair in pairwise(pile))

    def movable_cards(self) -> list[Card]:
        """Returns the cards of the run at the end of each column."""
        return [card for pile in self.up if pile for card in pile[-Column((), pile).movable :]]

    def unseen(self) -> list[Card]:
        """Lists the cards that are face down or in the stock, sorted. They are found by elimination."""
        cards = Counter(self.mode.deck)
        cards.subtract(card for pile in self.up for card in pile)
        cards.subtract(rank + suit for suit in self.runs for rank in RANKS)
        return sorted(cards.elements())

    def after(self, action: Action) -> "SeenTable":
        """Returns the table after a move or deal, with a `BACK` for each new card, or raises a `Refusal`."""
        return self.after_all([action])

    def after_all(self, actions: Iterable[Action]) -> "SeenTable":
        columns = tuple(Column((BACK,) * down, up) for down, up in zip(self.down, self.up, strict=True))
        start = Position(self.mode, columns, (BACK,) * self.stock, self.runs)
        return SeenTable.of(reduce(Position.after, actions, start))
