"""A plan is a line up to the next turned card or deal, or to the win. It says what it is for."""

import math
from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from games.engine import Action, Command
from games.engine.words import gettext as _
from games.player.levels import MOVE_COSTS
from games.player.table import SeenTable


class Aim(StrEnum):
    """Most important first."""

    WIN = "win"
    COMPLETE_RUN = "complete_run"
    TURN_CARD = "turn_card"
    EMPTY_COLUMN = "empty_column"
    JOIN_SUITS = "join_suits"
    FILL_COLUMN = "fill_column"
    PREPARE_DEAL = "prepare_deal"
    DEAL = "deal"
    REARRANGE = "rearrange"


class Purpose(NamedTuple):
    aim: Aim
    column: int | None = None
    """Counted from 1, for an aim that concerns one column."""

    def sentence(self) -> str:
        sentences = {
            Aim.WIN: _("This leads to the win."),
            Aim.COMPLETE_RUN: _("This leads to a complete run."),
            Aim.TURN_CARD: _("This leads to turning a card in column %(column)s."),
            Aim.EMPTY_COLUMN: _("This leads to emptying column %(column)s."),
            Aim.JOIN_SUITS: _("This leads to joining cards of one suit."),
            Aim.FILL_COLUMN: _("This helps to fill column %(column)s, so that you can deal."),
            Aim.PREPARE_DEAL: _("This arranges the columns before you deal."),
            Aim.DEAL: _("Nothing more is worth doing before you deal."),
            Aim.REARRANGE: _("This puts more cards in order."),
        }
        return sentences[self.aim] % {"column": self.column}


class Plan(NamedTuple):
    table: SeenTable
    """Where it starts."""
    actions: tuple[Action, ...]
    chance: float
    """Of winning, for a player who follows it and then plays on well, with no undo."""
    moves_to_win: float = 0
    """How many moves that win is expected to take, with the plan's own."""

    @property
    def worth(self) -> float:
        """The chance, less a small cost for each move. The best plan is the one that is worth most."""
        return self.chance * math.exp(-MOVE_COSTS[self.table.mode.name] * self.moves_to_win)

    def tables(self) -> list[SeenTable]:
        """Returns the first table, and the one after each action."""
        return list(accumulate(self.actions, SeenTable.after, initial=self.table))

    @property
    def deals(self) -> bool:
        return self.actions[-1] is Command.DEAL

    def arranged(self) -> SeenTable:
        """Returns the table after the plan's moves, and before its deal if it has one."""
        return self.table.after_all(self.actions[:-1] if self.deals else self.actions)

    def shows_cards(self) -> bool:
        return self.deals or self.arranged().down != self.table.down

    def rest_from(self, table: SeenTable) -> "Plan | None":
        """Returns what is left of the plan, if this is its first table or its second."""
        if table == self.table:
            return self
        goes_on = len(self.actions) > 1 and table == self.table.after(self.actions[0])
        return self._replace(table=table, actions=self.actions[1:]) if goes_on else None

    def purpose(self) -> Purpose:
        """Names the most important thing that the plan achieves."""
        if self.actions == (Command.DEAL,):
            return Purpose(Aim.DEAL)
        return next(_achieved(self.table, self.arranged(), self.deals))


def _achieved(before: SeenTable, after: SeenTable, deals: bool) -> Iterator[Purpose]:
    if after.won:
        yield Purpose(Aim.WIN)
    columns = range(before.mode.width)
    if len(after.runs) > len(before.runs):
        yield Purpose(Aim.COMPLETE_RUN)
    yield from (Purpose(Aim.TURN_CARD, c + 1) for c in columns if after.down[c] < before.down[c])
    yield from (Purpose(Aim.EMPTY_COLUMN, c + 1) for c in columns if before.up[c] and not after.up[c])
    if after.links > before.links:
        yield Purpose(Aim.JOIN_SUITS)
    if deals:
        yield from (Purpose(Aim.FILL_COLUMN, c + 1) for c in columns if not before.up[c])
    yield Purpose(Aim.PREPARE_DEAL if deals else Aim.REARRANGE)
