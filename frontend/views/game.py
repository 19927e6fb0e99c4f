"""The page on which a game is played."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.views import live_page
from games.api.traces import trace_game
from games.engine import MODES
from games.play.endings import expire_if_overdue
from games.queries import find_game
from games.schemas import seen_game
from infra.problems import not_found


@live_page
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = expire_if_overdue(find_game(game_id))
    if game.player_id != request.user.pk:
        if game.sealed:
            raise not_found("game")
        return redirect("replay", game.pk)
    if not (game.finished or game.policy.own_page) and (played_at := game.competition_url):
        return redirect(played_at)
    context = {"game": game, "mode": MODES[game.mode], "state": msgspec.to_builtins(seen_game(game))}
    response = render(request, f"{game.policy.template_folder}/game.html", context)
    trace_game(request, response, game)
    return response
