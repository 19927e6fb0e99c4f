"""The practice page."""

import random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.deals.pool import pool_depths
from games.deals.typed import as_typed
from games.difficulty import Difficulty
from games.engine import MODES, shuffled


def mode_context() -> dict[str, object]:
    preparing = [MODES[name].label for name, depth in pool_depths().items() if not depth]
    return {"modes": list(MODES.values()), "preparing": preparing}


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    example = as_typed(shuffled(MODES["spiderette-2"], random.Random()))
    context = mode_context() | {"difficulties": list(Difficulty), "example": example}
    return render(request, "practice/practice.html", context)
