"""The kinds of deal that the pool stocks, and how many of each it should hold."""

from collections import Counter
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from games.deals.pool import FAIR, pool
from games.difficulty import Difficulty
from games.engine import MODES
from games.models import Deal
from infra import clock

DEMAND_WINDOW = timedelta(minutes=15)
"""A stock grows by as many deals as were taken from it in this time."""


class Kind(StrEnum):
    UNGRADED = "ungraded"
    """For practice with no chosen difficulty."""
    FAIR = "fair"
    """Graded, and fit for a competition."""
    BOTS = "bots"
    """Fair, and already played by the bots."""


_CONDITIONS = {Kind.UNGRADED: Q(difficulty=""), Kind.FAIR: FAIR, Kind.BOTS: FAIR & Q(bot_games__isnull=False)}
_SMALLEST = {"ungraded": 20, "fair": 5, "bots": 1} | {f"fair {grade}": 1 for grade in Difficulty}
"""How many deals each stock holds in each mode when nobody is playing."""


class Stock(NamedTuple):
    """The pool's deals of one mode and kind, and perhaps of one grade. A deal may be in several stocks."""

    mode: str
    kind: Kind
    difficulty: str = ""

    @property
    def name(self) -> str:
        return f"{self.kind} {self.difficulty}".strip()

    @property
    def parent(self) -> "Stock":
        """The widest stock that holds this one: all the mode's fair deals, or all its ungraded ones."""
        return self if self.kind is Kind.UNGRADED else Stock(self.mode, Kind.FAIR)

    @property
    def reserve(self) -> int:
        """How many of its deals are kept from the less urgent requests: about half of its smallest size."""
        return min((_SMALLEST.get(self.name, 0) + 1) // 2, settings.POOL_SIZE // 2)

    def deals(self) -> QuerySet[Deal]:
        deals = pool().filter(_CONDITIONS[self.kind], mode=self.mode)
        return deals.filter(difficulty=self.difficulty) if self.difficulty else deals


def count_stocks(*conditions: Q) -> Counter[Stock]:
    """Counts the deals in every stock, in one query."""
    counts = Counter[Stock]()
    totals = (Count("pk", filter=_CONDITIONS[kind]) for kind in Kind)
    rows = pool().filter(*conditions).values_list("mode", "difficulty")
    for mode, difficulty, *numbers in rows.annotate(**dict(zip(Kind, totals, strict=True))):
        for kind, number in zip(Kind, numbers, strict=True):
            counts.update(dict.fromkeys([Stock(mode, kind), Stock(mode, kind, difficulty)], number))
    return counts


def short_stocks() -> list[Stock]:
    """Lists the stocks that should grow: the most widely useful kinds first, and then the emptiest."""
    counts, demand = count_stocks(), _recent_demand()
    shares = {
        stock: counts[stock] / wanted
        for stock in _all_stocks()
        if (wanted := min(_SMALLEST.get(stock.name, 0) + demand[stock], settings.POOL_SIZE)) > counts[stock]
    }
    return sorted(shares, key=lambda stock: (bool(stock.difficulty), stock != stock.parent, shares[stock]))


def _all_stocks() -> list[Stock]:
    kinds = [(kind, "") for kind in Kind]
    kinds += [(kind, grade.value) for kind in (Kind.FAIR, Kind.BOTS) for grade in Difficulty]
    return [Stock(mode, kind, difficulty) for kind, difficulty in kinds for mode in MODES]


def _recent_demand() -> Counter[Stock]:
    demand = Counter[Stock]()
    claimed = Deal.objects.filter(claimed_at__gt=clock.now() - DEMAND_WINDOW).exclude(stock="")
    for mode, name, number in claimed.values_list("mode", "stock").annotate(Count("pk")):
        stock = stock_named(mode, name)
        demand.update(dict.fromkeys([stock, stock.parent], number))
    return demand


def stock_named(mode: str, name: str) -> Stock:
    kind, _, difficulty = name.partition(" ")
    return Stock(mode, Kind(kind), difficulty)
