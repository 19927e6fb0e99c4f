"""The home page."""

from collections.abc import Iterable

from django.core.cache import cache
from django.db.models import Case, Exists, OuterRef, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.credentials.authentication import optional_player
from accounts.models import Player
from daily.queries import day_of
from daily.streaks import streak_of
from frontend.views import live_page
from frontend.views.practice import mode_context
from games.models import Game
from games.play.endings import expire_overdue_games
from games.policies import ranked_kinds
from infra import clock, lanes
from races.queries import listed_races
from tournaments.models import Tournament
from tournaments.queries import listed_tournaments, on_and_next, with_players

_MOST_TO_RESUME = _MOST_TOURNAMENTS = 3


def _unfinished(player: Player) -> list[Game]:
    """Returns the games to resume. Ranked ones come first, because their clocks are running."""
    games = Game.objects.unfinished().filter(player=player, deadline__gt=clock.now())
    urgency = Case(When(kind__in=ranked_kinds(), then="deadline")).asc(nulls_last=True)
    return list(games.order_by(urgency, "-created_at")[:_MOST_TO_RESUME])


def _public_tournaments() -> Iterable[Tournament]:
    """Returns the public tournaments to list. Of a series, only the one that is on or next is listed."""
    series = Tournament.objects.unfinished().filter(series=OuterRef("series"))
    earlier = series.filter(starts_at__lt=OuterRef("starts_at"))
    return with_players(on_and_next(listed_tournaments().filter(~Exists(earlier))))[:_MOST_TOURNAMENTS]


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
        "to_resume": _unfinished(player) if player else [],
        "is_new": player is None or not player.games.exists(),
        "races": listed_races().count(),
        "day": day_of(player),
        "streak": streak_of(player),
        "tournaments": _public_tournaments(),
    }
    return render_to_string("home/content.html", context, request)
