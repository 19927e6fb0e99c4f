"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import visitor
from accounts.models import Player
from daily.queries import day_of
from daily.streaks import streak_of
from frontend.views import live_page
from frontend.views.practice import mode_context
from frontend.views.waiting import waiting_for
from games.models import Game
from games.play.endings import expire_overdue_games
from games.policies import PRACTICE
from infra import clock
from moderation.queries.messages import messages_for
from races.queries import listed_races
from tournaments.queries import listed_tournaments, on_and_next, with_players

_MOST_TO_RESUME = _MOST_TOURNAMENTS = 3


def _to_resume(player: Player) -> list[Game]:
    games = Game.objects.unfinished().filter(player=player, deadline__gt=clock.now())
    # Ranked games have the nearest deadlines and a running clock, so they come first.
    ranked = games.exclude(kind=PRACTICE).order_by("deadline")
    practice = games.filter(kind=PRACTICE).order_by("-created_at")
    return [*ranked[:_MOST_TO_RESUME], *practice[:_MOST_TO_RESUME]][:_MOST_TO_RESUME]


@live_page
def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    expire_overdue_games(player)
    context = mode_context() | {
        "to_resume": _to_resume(player) if player else [],
        "waiting": waiting_for(player) if player else [],
        "is_new": player is None or not player.games.exists(),
        "races": listed_races().count(),
        "told": messages_for(player) if player else [],
        "day": day_of(player),
        "streak": streak_of(player),
        "tournaments": with_players(on_and_next(listed_tournaments()))[:_MOST_TOURNAMENTS],
    }
    return render(request, "home/home.html", context)
