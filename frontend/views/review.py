"""The solver's review of a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import MODES
from games.queries import unsealed_game


@require_safe
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = unsealed_game(game_id)
    return render(request, "frontend/review.html", {"game": game, "mode": MODES[game.mode]})
