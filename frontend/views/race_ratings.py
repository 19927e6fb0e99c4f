"""The rating leaderboard."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.authentication import visitor
from games.engine import MODES
from games.queries import mode_named
from races.models import RACES_TO_ESTABLISH
from races.ratings import leaderboard, rating_of

_PER_PAGE = 50


@require_safe
def ratings(request: HttpRequest, mode: str) -> HttpResponse:
    mode, player = mode_named(mode), visitor(request)
    context = {
        "mode": MODES[mode],
        "modes": MODES.values(),
        "page": Paginator(leaderboard(mode), _PER_PAGE).get_page(request.GET.get("page")),
        "own": rating_of(player, mode) if player and not player.is_guest else None,
        "needed": RACES_TO_ESTABLISH,
    }
    return render(request, "frontend/races/ratings.html", context)
