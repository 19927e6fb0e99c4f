"""The page on which a game is played."""

from functools import cache
from pathlib import Path

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.views import live_page
from games.engine import MODES
from games.play.endings import expire_if_overdue
from games.queries import find_game
from games.schemas import seen_game
from infra.problems import not_found

_STATIC = Path(__file__).parent.parent / "static"
_SHARED_MODULES = ("api", "dom", "format", "notices", "preferences", "probe", "socket", "timer", "urls")


@cache
def _preloaded_modules() -> list[str]:
    """Named up front, so that the browser fetches them in one round trip and not one per level of imports."""
    own = [path for folder in ("board", "game") for path in (_STATIC / "frontend/js" / folder).glob("*.js")]
    return [
        *(f"frontend/js/site/{name}.js" for name in _SHARED_MODULES),
        *sorted(path.relative_to(_STATIC).as_posix() for path in own if "worker" not in path.name),
    ]


@live_page
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = expire_if_overdue(find_game(game_id))
    if game.player_id != request.user.pk:
        if game.sealed:
            raise not_found("game")
        return redirect("replay", game.pk)
    context = {
        "game": game,
        "mode": MODES[game.mode],
        "state": msgspec.to_builtins(seen_game(game)),
        "modules": _preloaded_modules(),
    }
    return render(request, f"{game.policy.template_folder}/game.html", context)
