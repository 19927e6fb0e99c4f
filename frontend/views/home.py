"""The front door, and the practice page."""

import json
import random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import visitor
from accounts.models import Player
from daily.queries import day_of
from daily.streaks import streak_of
from games.deals.pool import pool_depths
from games.difficulty import Difficulty
from games.engine import MODES, position_to_json, shuffled
from games.models import Game
from games.play.endings import expire_overdue_games
from games.policies import PRACTICE
from infra import clock

_MOST_TO_RESUME = 3


def _choices() -> dict[str, object]:
    preparing = [MODES[name].label for name, depth in pool_depths().items() if not depth]
    return {"modes": list(MODES.values()), "preparing": preparing}


def _to_resume(player: Player) -> list[Game]:
    games = Game.objects.unfinished().filter(player=player, deadline__gt=clock.now())
    # Ranked games have the nearest deadlines and a running clock, so they come first.
    ranked = games.exclude(kind=PRACTICE).order_by("deadline")
    practice = games.filter(kind=PRACTICE).order_by("-created_at")
    return [*ranked[:_MOST_TO_RESUME], *practice[:_MOST_TO_RESUME]][:_MOST_TO_RESUME]


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    expire_overdue_games(player)
    context = _choices() | {
        "to_resume": _to_resume(player) if player else [],
        "day": day_of(player),
        "streak": streak_of(player),
    }
    return render(request, "home/home.html", context)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    example = position_to_json(shuffled(MODES["spiderette-2"], random.Random()))
    context = _choices() | {"difficulties": list(Difficulty), "example": json.dumps(example)}
    return render(request, "practice/practice.html", context)
