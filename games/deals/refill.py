"""Keeps the pool of verified deals full. Only the worker imports this, as it loads the solver."""

import random
from collections import Counter, defaultdict

from django.conf import settings
from django.db.models import Count

from games.deals.pool import FAIR, add_to_pool, checked_line, pool
from games.difficulty import Difficulty
from games.engine import MODES, parse_action, shuffled
from games.models import Deal
from games.player.grading import grade
from games.solver.shortening import shorten
from games.solver.solving import solve
from infra.quarantine import Quarantine

SOLVING_SECONDS = {"spiderette": 1.0, "spider": 4.0}
SHORTENING_SECONDS = 2.0
LOW_WATER = 6
"""With fewer deals than this in a mode, refilling comes before reviews."""
SURPLUS = 3
"""A common grade is kept up to this many times its target while a rare one is sought."""

_FAIR = "fair"
_GRADES = (*Difficulty, _FAIR)


class _TimeSharing:
    """Shares solving time evenly among modes, so that slow Spider deals do not hold up the rest."""

    def __init__(self) -> None:
        self.now = 0.0
        self.next_turn = dict.fromkeys(MODES, 0.0)

    def pick(self, modes: list[str]) -> str:
        mode = min(modes, key=lambda name: max(self.now, self.next_turn[name]))
        self.now = max(self.now, self.next_turn[mode])
        return mode

    def charge(self, mode: str, seconds: float) -> None:
        self.next_turn[mode] = self.now + seconds


_time_sharing = _TimeSharing()
_shortening = Quarantine[int]("Shortening deal")


def add_a_deal(*, only_if_low: bool) -> bool:
    """Try one shuffle for a mode that is short of deals; `False` if none is."""
    counts = _count_by_grade()
    wanted = [mode for mode in MODES if (_is_low if only_if_low else _is_short)(counts[mode])]
    if not wanted:
        return False
    mode = _time_sharing.pick(wanted)
    position = shuffled(MODES[mode], random.SystemRandom())
    solution = solve(position, SOLVING_SECONDS[position.mode.game])
    # Grading is charged at a flat rate: timing it would bill the first mode for its compilation.
    _time_sharing.charge(mode, solution.seconds + 0.1)
    if solution.line is not None:
        graded = grade(position, seed=random.getrandbits(31))
        needed = graded.win_rate > 0 and counts[mode][_FAIR] < settings.POOL_SIZE
        if needed or counts[mode][graded.difficulty] < SURPLUS * settings.POOL_SIZE:
            add_to_pool(position, solution.line, graded.difficulty, graded.win_rate)
    return True


def _count_by_grade() -> defaultdict[str, Counter[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    rows = pool().values_list("mode", "difficulty").annotate(all=Count("pk"), fair=Count("pk", filter=FAIR))
    for mode, difficulty, count, fair in rows:
        counts[mode].update({difficulty: count, _FAIR: fair})
    return counts


def _is_low(counts: Counter[str]) -> bool:
    return sum(counts[grade] for grade in Difficulty) < min(LOW_WATER, settings.POOL_SIZE)


def _is_short(counts: Counter[str]) -> bool:
    return any(counts[grade] < settings.POOL_SIZE for grade in _GRADES)


def shorten_a_line() -> bool:
    """Oldest first, which is the order in which deals are played."""
    # A random one of the oldest few, so that several workers seldom pick the same.
    oldest = list(Deal.objects.filter(shortened=False).exclude(pk__in=_shortening.held()).order_by("pk")[:4])
    if not oldest:
        return False
    deal = random.choice(oldest)
    _shortening.attempt(deal.pk, _shorten, deal)
    return True


def _shorten(deal: Deal) -> None:
    line = shorten(deal.start, tuple(map(parse_action, deal.line or ())), SHORTENING_SECONDS)
    Deal.objects.filter(pk=deal.pk, shortened=False).update(
        line=checked_line(deal.start, line), shortened=True
    )
