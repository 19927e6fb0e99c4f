"""One box for every kind of code, since whoever is given one does not know its kind."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from clubs import models as clubs
from clubs.actions.joining import club_with_code
from frontend.views import live_page
from infra.ids import code_in
from infra.problems import Problem
from infra.rate_limits import client_of
from races import models as races
from races.actions.lobbies import race_with_code
from tournaments import models as tournaments
from tournaments.queries import tournament_with_code

LONGEST_TEXT = 300
_BY_LENGTH: dict[int, Callable[[str, str], str]] = {
    races.CODE_LENGTH: lambda code, client: race_with_code(code, client).get_absolute_url(),
    tournaments.CODE_LENGTH: lambda code, client: tournament_with_code(code, client).get_absolute_url(),
    clubs.CODE_LENGTH: lambda code, client: club_with_code(code, client).invitation_url,
}
_SHARED_PAGES = ("race", "challenge", "tournament", "club-invitation")


@live_page
def join(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("code", "").strip()
    context = {"code": text[:LONGEST_TEXT], "longest": LONGEST_TEXT}
    try:
        return redirect(_destination(text, request)) if text else render(request, "site/join.html", context)
    except Problem as problem:
        return render(request, "site/join.html", context | {"problem": problem}, status=problem.status)


def _destination(text: str, request: HttpRequest) -> str:
    if len(text) > LONGEST_TEXT:
        raise Problem(
            "malformed", _("A code or a link can have up to %(limit)s characters.") % {"limit": LONGEST_TEXT}
        )
    if "/" in text:
        # From the first slash after the host, since people also paste links without their "https://".
        path = urlsplit("/" + text.split("://")[-1].partition("/")[2].lstrip("/")).path.rstrip("/") + "/"
        if (page := is_valid_path(path)) and page.url_name in _SHARED_PAGES and not page.namespace:
            return path
        raise Problem("not_found", _("That link leads to nothing that can be joined."), status=404)
    code = code_in(text)
    if find := _BY_LENGTH.get(len(code)):
        return find(code, client_of(request))
    message = _("A code has %(min)s to %(max)s letters and digits, not %(count)s.") % {
        "min": min(_BY_LENGTH),
        "max": max(_BY_LENGTH),
        "count": len(code),
    }
    raise Problem("not_found", message, status=404)
