"""The home page."""

from collections.abc import Iterable

from django.core.cache import cache
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.credentials.authentication import optional_player
from accounts.models import Player
from duels.models import Duel
from frontend.views import live_page
from frontend.views.practice import mode_context
from frontend.views.today import Today
from games.play.endings import expire_overdue_games
from infra import lanes
from races.queries import listed_races
from tournaments.models import Tournament
from tournaments.queries import listed_tournaments, on_and_next, with_players

_MOST_TOURNAMENTS = 3


def _public_tournaments() -> Iterable[Tournament]:
    """Returns the public tournaments to list. Of a series, only the one that is on or next is listed."""
    series = Tournament.objects.unfinished().filter(series=OuterRef("series"))
    earlier = series.filter(starts_at__lt=OuterRef("starts_at"))
    return with_players(on_and_next(listed_tournaments().filter(~Exists(earlier))))[:_MOST_TOURNAMENTS]


def _has_begun(player: Player) -> bool:
    """Returns whether the player has a game, a puzzle or a duel, and so is past the newcomer's page."""
    return player.games.exists() or player.puzzle_attempts.exists() or Duel.objects.seen_by(player).exists()


@live_page
def home(request: HttpRequest) -> HttpResponse:
    if optional_player(request) is None and lanes.requests.is_crowded:
        # In a rush, strangers share one rendering for a second. That saves a third of each one's arrival.
        content = cache.get_or_set(f"home:{get_language()}", lambda: _content(request), timeout=1)
    else:
        content = _content(request)
    return render(request, "home/home.html", {"content": content})


def _content(request: HttpRequest) -> str:
    player = optional_player(request)
    expire_overdue_games(player)
    context = mode_context() | {
        "today": Today(player) if player and _has_begun(player) else None,
        "races": listed_races().count(),
        "tournaments": _public_tournaments(),
    }
    return render_to_string("home/content.html", context, request)
