"""Creates the demo's bots and their club, and schedules what they play on each day."""

import random
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from clubs.actions.joining import add_members, found_club
from daily import days
from games.engine import MODES
from infra import clock
from infra.problems import Problem
from leaderboards.models import POINTS
from spiderette_site.demo import scenes
from spiderette_site.demo.playing import Bot
from workflows.banning import ban
from workflows.clubs import leave_every_club
from workflows.players import lock_players

NAMES = {"Orb": 5, "Wolf": 4, "Lynx": 4, "Widow": 3, "Weaver": 3, "Funnel": 2, "Jumper": 2, "Cellar": 1}
"""The bots' names, which are kinds of spider, and their levels."""

CLUB_NAME = "The Spinners"

SPIDER_DAYS = 2
"""How many of the last days have Spider games too. Their deals are slow to solve."""

_FORMATS = ("live", "knockout")
"""The formats of the tournaments on the last days, the latest first."""
_HOUR = timedelta(hours=1)


def demo_bots() -> QuerySet[Player]:
    return Player.objects.filter(kind=Player.Kind.BOT, username__in=[f"Bot-{name}" for name in NAMES])


@transaction.atomic
def enrol(first_day: date) -> list[Bot]:
    """Creates the bots and their club. It refuses a site with any player but staff who have not played."""
    people = Player.objects.exclude(kind=Player.Kind.BOT, declared_bot=False)
    if people.filter(Q(is_staff=False) | Q(games__isnull=False)).exists():
        message = "This site has real players. For a demo, point SPIDERETTE_DATA_DIR at an empty folder."
        raise Problem("real_players", message)
    if demo_bots().exists():
        raise Problem("already_filled", "This site has had its demo already.")
    with clock.stopped_at(days.opens_at(first_day)):
        bots = [Bot(Player.objects.create_bot(name), level) for name, level in NAMES.items()]
        club = found_club(bots[0].player, CLUB_NAME).club
        for bot in bots[1:]:
            add_members(club, bot.player)
    return bots


def programme(bots: Sequence[Bot], first_day: date, modes: Sequence[str]) -> Iterator[Callable[[], object]]:
    """Yields a function for each scene, oldest first."""
    today, now = clock.today(), clock.now()
    quick = [mode for mode in modes if MODES[mode].game == "spiderette"] or modes
    for back in range((today - first_day).days, -1, -1):
        opens = days.opens_at(today - back * days.DAY)
        # A day may have 23 hours. Late in the night, today's games begin at once and are still going on.
        last_start = max(opens, min(opens + 22 * _HOUR, now - _HOUR))
        for mode in modes if back < SPIDER_DAYS else quick:
            yield partial(scenes.daily, _some(bots, 5, 8), mode, opens, last_start)
        if back:
            for mode in quick:
                yield partial(scenes.race, _some(bots, 4, 6), mode, opens + random.uniform(8, 20) * _HOUR)
            yield partial(_challenge, _some(bots, 2, 2), quick[0], opens + random.uniform(8, 18) * _HOUR)
        if 0 < back <= len(_FORMATS):
            yield partial(scenes.tournament, bots, _FORMATS[back - 1], [quick[0]] * 3, opens + 19 * _HOUR)
    yield POINTS.finish


def retire() -> int:
    """Takes the bots off every board and out of their club, and works out the points again without them."""
    bots = list(demo_bots().filter(is_active=True))
    for bot in bots:
        ban(bot)
        with transaction.atomic():
            lock_players(bot)
            leave_every_club(bot)
    POINTS.finish()
    return len(bots)


def _some(bots: Sequence[Bot], least: int, most: int) -> list[Bot]:
    return random.sample(bots, random.randint(least, most))


def _challenge(pair: Sequence[Bot], mode: str, moment: datetime) -> None:
    """Has one bot practise, and the other race against that game's ghost."""
    scenes.ghost_race(pair[1], scenes.practice(pair[0], mode, moment), moment + _HOUR)
