"""A plan is a line up to the next turned card or deal, or to the win. It says what it is for."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.engine import Action, Command
from games.engine.cards import LINKS
from games.player.table import SeenTable


class Aim(StrEnum):
    """Most important first."""

    WIN = "win"
    COMPLETE_RUN = "complete_run"
    TURN_CARD = "turn_card"
    EMPTY_COLUMN = "empty_column"
    JOIN_SUITS = "join_suits"
    FILL_COLUMN = "fill_column"
    DEAL = "deal"
    REARRANGE = "rearrange"


class Purpose(NamedTuple):
    aim: Aim
    column: int | None = None
    """Counted from 0, for an aim that concerns one column."""


class Plan(NamedTuple):
    table: SeenTable
    """Where it starts."""
    actions: tuple[Action, ...]
    chance: float
    """Of winning, for a player who follows it and then plays on well, with no undo."""

    def tables(self) -> list[SeenTable]:
        """The first table, and the one after each action."""
        return list(accumulate(self.actions, SeenTable.after, initial=self.table))

    def rest_from(self, table: SeenTable) -> "Plan | None":
        """What is left of the plan, if this table lies on its way."""
        on_the_way = self.tables()[:-1]
        if table not in on_the_way:
            return None
        return Plan(table, self.actions[on_the_way.index(table) :], self.chance)

    def purposes(self) -> list[Purpose]:
        """At least one, and the most important first."""
        tables = self.tables()
        deals = self.actions[-1] is Command.DEAL
        found = list(_achieved(self.table, tables[-2 if deals else -1], deals))
        return found or [Purpose(Aim.REARRANGE)]


def _achieved(before: SeenTable, after: SeenTable, deals: bool) -> Iterator[Purpose]:
    if after.won:
        yield Purpose(Aim.WIN)
        return
    columns = range(before.mode.width)
    if len(after.runs) > len(before.runs):
        yield Purpose(Aim.COMPLETE_RUN)
    yield from (Purpose(Aim.TURN_CARD, c) for c in columns if after.down[c] < before.down[c])
    yield from (Purpose(Aim.EMPTY_COLUMN, c) for c in columns if before.up[c] and not after.up[c])
    if _links(after) > _links(before):
        yield Purpose(Aim.JOIN_SUITS)
    if deals:
        yield from (Purpose(Aim.FILL_COLUMN, c) for c in columns if not before.up[c])
        yield Purpose(Aim.DEAL)


def _links(table: SeenTable) -> int:
    return sum(pair in LINKS for pile in table.up for pair in pairwise(pile))
