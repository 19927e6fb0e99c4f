"""Keeps the pool of verified deals full. Only the worker imports this, as it loads the solver."""

import random
import time
from collections import Counter, defaultdict

from django.conf import settings
from django.db.models import Count

from games.deals.pool import FAIR, add_to_pool, checked_line, pool
from games.difficulty import FLOOR, Difficulty
from games.engine import MODES, Position, parse_action, shuffled
from games.models import Deal
from games.player.bots import bot_games
from games.player.grading import Grade, grade
from games.player.levels import BotGame
from games.player.playing import warm_up
from games.solver.shortening import shorten
from games.solver.solving import solve
from infra.quarantine import Quarantine

SOLVING_SECONDS = {"spiderette": 1.0, "spider": 4.0}
SHORTENING_SECONDS = 2.0
LOW_WATER = 6
"""With fewer deals than this in a mode, refilling comes before reviews."""
SURPLUS = 3
"""A common grade is kept up to this many times its target while a rare one is sought."""

_UNFAIR = "unfair"
"""Counted apart from the grades: hard deals that only practice may use."""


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
_regrading = Quarantine[int]("Grading deal")
_shortening = Quarantine[int]("Shortening deal")


def add_a_deal(*, only_if_low: bool) -> bool:
    """Try one shuffle for a mode that is short of deals; `False` if none is."""
    counts = _count_by_grade()
    wanted = [mode for mode in MODES if (_is_low if only_if_low else _is_short)(counts[mode])]
    if not wanted:
        return False
    mode = _time_sharing.pick(wanted)
    position = shuffled(MODES[mode], random.SystemRandom())
    warm_up()
    solution = solve(position, SOLVING_SECONDS[position.mode.game])
    began = time.thread_time()
    if solution.line is not None:
        graded = grade(position, seed=random.getrandbits(31))
        kind, times = (graded.difficulty, SURPLUS) if graded.win_rate >= FLOOR else (_UNFAIR, 1)
        if counts[mode][kind] < times * settings.POOL_SIZE:
            add_to_pool(
                position, solution.line, graded.difficulty, graded.win_rate, _bots_on(position, graded)
            )
    _time_sharing.charge(mode, solution.seconds + time.thread_time() - began)
    return True


def _bots_on(position: Position, graded: Grade) -> dict[str, BotGame]:
    return bot_games(position, random.getrandbits(31)) if graded.win_rate >= FLOOR else {}


def _count_by_grade() -> defaultdict[str, Counter[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    rows = pool().values_list("mode", "difficulty").annotate(all=Count("pk"), fair=Count("pk", filter=FAIR))
    for mode, difficulty, count, fair in rows:
        counts[mode].update({difficulty: fair, _UNFAIR: count - fair})
    return counts


def _is_low(counts: Counter[str]) -> bool:
    fair = counts.total() - counts[_UNFAIR]
    return counts.total() < min(LOW_WATER, settings.POOL_SIZE) or fair < min(1, settings.POOL_SIZE)


def _is_short(counts: Counter[str]) -> bool:
    return any(counts[grade] < settings.POOL_SIZE for grade in Difficulty)


def regrade_a_deal() -> bool:
    """Grades a deal that came into the pool without its bots' games, as under an earlier release."""
    deal = pool().filter(bot_games__isnull=True).exclude(pk__in=_regrading.held()).order_by("?").first()
    if deal is not None:
        _regrading.attempt(deal.pk, _regrade, deal)
    return deal is not None


def _regrade(deal: Deal) -> None:
    graded = grade(deal.start, seed=random.getrandbits(31))
    games = _bots_on(deal.start, graded)
    pool().filter(pk=deal.pk).update(difficulty=graded.difficulty, win_rate=graded.win_rate, bot_games=games)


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
