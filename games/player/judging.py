"""Judges a decision by the table as it looked at the time. A decision is a line up to the next new card."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Action
from games.player.chances import chance, mean_chance
from games.player.levels import JUDGE, LOOK
from games.player.plans import Plan
from games.player.searcher import searcher
from games.player.table import SeenTable


class Judgement(NamedTuple):
    best: float
    """The chance after the plan that a hint would give, before its cards are seen."""
    played: float
    """The same for the line that was played. It is never the higher."""
    step: int = 0
    """Which action of that line threw the difference away."""
    better: Plan | None = None
    """From the table before that action, if there is a difference."""


def judge(table: SeenTable, line: Sequence[Action]) -> Judgement:
    """Compares a line with the best plan. It is faulted only if it does worse over the possible cards."""
    played = Plan(table, tuple(line), 0)
    best = best_plan(table)
    if best is None or _ending(best) == _ending(played):
        same = best.chance if best else 0
        return Judgement(same, same)
    could, did = _worth(best), _worth(played)
    if did >= could:
        return Judgement(did, did)
    return Judgement(could, did, *_turning_point(played, best, could - did))


def best_plan(table: SeenTable) -> Plan | None:
    return next(iter(searcher.plans(table, JUDGE, most=1)), None)


def _ending(plan: Plan) -> SeenTable:
    return plan.tables()[-1]


def _worth(plan: Plan) -> float:
    """Returns the mean chance over the cards that a line could show, or that its best sequel could."""
    *_, before, after = plan.tables()
    if plan.shows_cards():
        return mean_chance(before, plan.actions[-1], LOOK)
    onward = best_plan(after)
    return _worth(onward) if onward and onward.shows_cards() else chance(after)


def _turning_point(played: Plan, best: Plan, cost: float) -> tuple[int, Plan]:
    """Finds the line's last table with most of the chance left, and a plan that parts from it there."""
    tables = played.tables()[:-1]
    step = bisect_left(tables, True, 1, key=lambda table: chance(table) < best.chance - cost / 2) - 1
    better = best_plan(tables[step])
    if better is None or _ending(better) == _ending(played):
        step, better = 0, best
    while better.actions[0] == played.actions[step] and len(better.actions) > 1 and step + 1 < len(tables):
        step += 1
        better = Plan(tables[step], better.actions[1:], better.chance)
    return step, better
