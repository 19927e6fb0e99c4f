"""The plan to give as a hint."""

from games.player.levels import HINT
from games.player.plans import Plan
from games.player.searcher import searcher
from games.player.table import SeenTable


def advise(table: SeenTable, last: Plan | None) -> Plan | None:
    """The plan whose first action is the hint, or None if nothing helps. `last` is this game's last advice.

    A search from halfway might change its mind, so a plan stands while the table is on its way. Following
    the advice then never loops: each plan ends in a new card, the win, or a table with less disorder.
    """
    if last and (rest := last.rest_from(table)):
        return rest
    return next(iter(searcher.plans(table, HINT, most=1)), None)
