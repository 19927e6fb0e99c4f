"""Where every card lies, and the two things that change it: a move and a deal."""

import random
from itertools import islice, pairwise
from typing import NamedTuple

from games.engine.actions import Action, Command, Move
from games.engine.cards import LINKS, RANK, RANKS, RUN_LENGTH, SUITS, Card, rank_name
from games.engine.modes import Mode
from games.engine.refusals import Refusal, RefusalCode
from games.engine.words import gettext as _

_WHOLE_RUNS = frozenset(tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS)
_LINKS_IN_A_RUN = RUN_LENGTH - 1


class Column(NamedTuple):
    """One pile, from the bottom up."""

    down: tuple[Card, ...]
    up: tuple[Card, ...]

    @property
    def movable(self) -> int:
        """The length of the run at the end of the column."""
        up = self.up
        size = min(1, len(up))
        while size < len(up) and (up[-size - 1], up[-size]) in LINKS:
            size += 1
        return size

    @property
    def ends_in_whole_run(self) -> bool:
        return len(self.up) >= RUN_LENGTH and self.up[-RUN_LENGTH:] in _WHOLE_RUNS


class Position(NamedTuple):
    mode: Mode
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    """In dealing order."""
    runs: tuple[str, ...] = ()
    """The suit of each run that has left the table."""

    @property
    def won(self) -> bool:
        return len(self.runs) == self.mode.runs_to_win

    @property
    def unseen(self) -> int:
        """How many cards are face down or in the stock."""
        return len(self.stock) + sum([len(column.down) for column in self.columns])

    @property
    def progress(self) -> int:
        earned = self.mode.face_down + _LINKS_IN_A_RUN * len(self.runs)
        for down, up in self.columns:
            earned -= len(down)
            if len(up) > 1:
                earned += sum(map(LINKS.__contains__, pairwise(up)))
        # A composed position may hide more cards than a fresh deal does.
        return 100 * max(0, earned) // (self.mode.face_down + _LINKS_IN_A_RUN * self.mode.runs_to_win)

    def cards(self) -> list[Card]:
        """Returns every card still in play: column by column from the bottom up, then the stock."""
        return [card for down, up in self.columns for card in down + up] + list(self.stock)

    def legal(self) -> list[Action]:
        """Returns every move that would be accepted, and the deal if it would be."""
        actions: list[Action] = []
        for source, column in enumerate(self.columns):
            movable = column.movable
            if not movable:
                continue
            for target, (_down, up) in enumerate(self.columns):
                if not up:
                    actions.extend(Move(source, target, size) for size in range(1, movable + 1))
                elif 1 <= (size := RANK[up[-1]] - RANK[column.up[-1]]) <= movable:
                    actions.append(Move(source, target, size))
        if self.stock and all(column.up for column in self.columns):
            actions.append(Command.DEAL)
        return actions

    def after(self, action: Action) -> "Position":
        """Returns the position after a move or a deal. Other commands need a `Play`."""
        if isinstance(action, Move):
            return self._moved(action)
        if action is Command.DEAL:
            return self._dealt()
        raise Refusal(
            RefusalCode.MALFORMED, _("Only a move or a deal fits here, not %(action)s.") % {"action": action}
        )

    def _moved(self, move: Move) -> "Position":
        self._check(move)
        columns, runs = list(self.columns), list(self.runs)
        source, target = columns[move.source], columns[move.target]
        columns[move.source] = _tidied(source.down, source.up[: -move.size], runs)
        columns[move.target] = _tidied(target.down, target.up + source.up[-move.size :], runs)
        return Position(self.mode, tuple(columns), self.stock, tuple(runs))

    def _check(self, move: Move) -> None:
        width = self.mode.width
        if not (0 <= move.source < width and 0 <= move.target < width):
            raise Refusal(
                RefusalCode.MALFORMED, _("The columns are numbered 1 to %(width)s.") % {"width": width}
            )
        if move.source == move.target:
            raise Refusal(RefusalCode.MALFORMED, _("A move needs two different columns."))
        if move.size < 1:
            raise Refusal(RefusalCode.MALFORMED, _("A move takes at least one card."))
        source, target = self.columns[move.source], self.columns[move.target]
        if not source.up:
            raise Refusal(
                RefusalCode.NOT_A_RUN,
                _("Column %(column)s has no card to move.") % {"column": move.source + 1},
            )
        if move.size > 1 and move.size > source.movable:
            raise Refusal(
                RefusalCode.NOT_A_RUN,
                _("Only face-up cards of one suit, in descending order, move together."),
            )
        rank = RANK[source.up[-move.size]]
        if target.up and RANK[target.up[-1]] != rank + 1:
            message = _("That king goes only into an empty column.")
            if rank < RUN_LENGTH:
                names = {"rank": rank_name(rank), "higher": rank_name(rank + 1)}
                message = _("That %(rank)s goes onto any %(higher)s or into an empty column.") % names
            raise Refusal(RefusalCode.WRONG_RANK, message)

    def _dealt(self) -> "Position":
        if not self.stock:
            raise Refusal(RefusalCode.STOCK_EMPTY, _("The stock is empty: there is nothing left to deal."))
        if not all(column.up for column in self.columns):
            on_table = sum(len(down) + len(up) for down, up in self.columns)
            raise Refusal(
                RefusalCode.COLUMN_EMPTY,
                _("Put a card in every empty column before you deal.")
                if on_table >= self.mode.width
                else _("Too few cards are left to fill every column, so the stock cannot be dealt. Undo."),
            )
        columns, runs = list(self.columns), list(self.runs)
        for index, card in enumerate(self.stock[: self.mode.width]):
            columns[index] = _tidied(columns[index].down, (*columns[index].up, card), runs)
        return Position(self.mode, tuple(columns), self.stock[self.mode.width :], tuple(runs))


def _tidied(down: tuple[Card, ...], up: tuple[Card, ...], runs: list[str]) -> Column:
    """Returns the column after moving its whole runs to `runs` and turning up an uncovered card."""
    column = Column(down, up)
    while column.ends_in_whole_run:
        runs.append(column.up[-1][1])
        column = Column(down, column.up[:-RUN_LENGTH])
    if down and not column.up:
        return Column(down[:-1], down[-1:])
    return column


def shuffled(mode: Mode, rng: random.Random) -> Position:
    """Returns a fresh deal. Pass `random.SystemRandom()` for one that will be played for a result."""
    deck = iter(rng.sample(mode.deck, len(mode.deck)))
    piles = [tuple(islice(deck, height)) for height in mode.heights]
    return Position(mode, tuple(Column(pile[:-1], pile[-1:]) for pile in piles), tuple(deck))
