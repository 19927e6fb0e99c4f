"""The list of a player's own games, and their export."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from accounts.credentials.authentication import optional_player
from frontend.views import live_page
from games.api.history import HistoryFilters
from games.engine import MODES
from games.history.export import export
from games.history.queries import OutcomeFilter, games_of
from games.play.endings import expire_overdue_games
from games.policies import kind_choices
from infra import lanes
from infra.api.paging import NewestFirst
from infra.api.views import validated
from races.queries import with_race_places

_OUTCOME_TABS = {
    "": gettext_lazy("All"),
    OutcomeFilter.WON: gettext_lazy("Won"),
    OutcomeFilter.LOST: gettext_lazy("Lost"),
    OutcomeFilter.UNFINISHED: gettext_lazy("Unfinished"),
}


@live_page
def history(request: HttpRequest) -> HttpResponse:
    filters = validated(HistoryFilters, request.GET)
    context: dict[str, object] = {
        "filters": filters,
        "outcomes": _OUTCOME_TABS.items(),
        "modes": [(name, mode.label) for name, mode in MODES.items()],
        "kinds": kind_choices(),
    }
    if player := optional_player(request):
        expire_overdue_games(player)
        pages = NewestFirst()
        games = with_race_places(games_of(player, **filters)).defer("deal__position", "deal__line")
        context["games"] = pages.paginate_queryset(games, Request(request))
        context |= {"newer": pages.get_previous_link(), "older": pages.get_next_link()}
    return render(request, "history/history.html", context)


@lanes.EXPORTS.holds
@require_safe
def download(request: HttpRequest, file_format: str) -> HttpResponseBase:
    player = optional_player(request)
    return export(player, file_format) if player else redirect("history")
