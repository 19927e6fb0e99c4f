"""The plan to give as a hint."""

from collections.abc import Sequence
from functools import lru_cache

from games.player.levels import HINT
from games.player.plans import Aim, Plan
from games.player.searcher import searcher
from games.player.table import SeenTable


def advise(way: Sequence[SeenTable]) -> Plan | None:
    """Returns the plan whose first action is the hint for the last table, or None if nothing helps.

    The earlier tables led straight to it, and each had a hint. A search from halfway might change its mind,
    so a plan stands while the player keeps to it. Following hints then never loops: each plan ends in a new
    card, the win, or a table with less disorder.
    """
    plan = None
    for table in way:
        plan = (plan and plan.rest_from(table)) or _best_plan(table)
    return plan


@lru_cache(maxsize=2048)
def _best_plan(table: SeenTable) -> Plan | None:
    plans = searcher.plans(table, HINT, most=1)
    return next((plan for plan in plans if plan.chance or plan.purpose().aim is not Aim.REARRANGE), None)
