"""The page that takes any kind of code or link, since people do not know which kind they have."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _

from accounts.entry.codes import code_in_text, is_entry_code, with_dashes
from clubs import models as clubs
from clubs.actions.joining import club_with_code
from frontend.views import live_page
from infra.pasted_links import LONGEST_TEXT, shared_path_in
from infra.problems import Problem
from infra.rate_limits import client_address
from races import models as races
from races.actions.lobbies import race_with_code
from tournaments import models as tournaments
from tournaments.queries import tournament_with_code

_BY_LENGTH: dict[int, Callable[[str, str], str]] = {
    races.CODE_LENGTH: lambda code, client: race_with_code(code, client).get_absolute_url(),
    tournaments.CODE_LENGTH: lambda code, client: tournament_with_code(code, client).get_absolute_url(),
    clubs.CODE_LENGTH: lambda code, client: club_with_code(code, client).invitation_url,
}
_SHARED_PAGES = ("race", "challenge", "duel", "tournament", "club-invitation")


@live_page
def join(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("code", "").strip()
    context = {"code": text[:LONGEST_TEXT], "longest": LONGEST_TEXT}
    try:
        return redirect(destination_of(text, request)) if text else render(request, "site/join.html", context)
    except Problem as problem:
        return render(request, "site/join.html", context | {"problem": problem}, status=problem.status)


def destination_of(text: str, request: HttpRequest) -> str:
    """Returns the address of whatever a code or a link is for."""
    if len(text) > LONGEST_TEXT:
        raise Problem(
            "malformed", _("A code or a link can have up to %(limit)s characters.") % {"limit": LONGEST_TEXT}
        )
    if (path := shared_path_in(text)) and (page := is_valid_path(path)) and page.url_name in _SHARED_PAGES:
        return path
    if is_entry_code(code := code_in_text(text)):
        return f"{reverse('enter')}#{with_dashes(code)}"
    if "/" in text:
        raise Problem("not_found", _("That link leads to nothing that can be joined."), status=404)
    if find := _BY_LENGTH.get(len(code)):
        return find(code, client_address(request))
    lengths = {"min": min(_BY_LENGTH), "max": max(_BY_LENGTH), "count": len(code)}
    message = _("A code has %(min)s to %(max)s letters and digits, not %(count)s.")
    raise Problem("not_found", message % lengths, status=404)
