"""Keeps strangers out of a closed site. A route is closed unless it is named here."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.credentials.authentication import optional_player
from accounts.credentials.bans import session_ban
from accounts.credentials.tokens import bearer_secret, find_token
from accounts.entry.access import closed_site_error, is_site_closed
from frontend.views.account.forms import CodeForm
from infra.api.errors import problem_response
from infra.database import DatabaseFault
from infra.problems import unavailable

_FOR_STRANGERS = {
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "admin-login",
    "api:logins",
    "contact",
    "enter",
    "favicon",
    "language",
    "privacy",
    "setup",
    "sign-on",
    "sign-on-name",
    "sign-on-return",
    "terms",
}
_FOR_THE_BANNED = {"account_inactive", "account_logout"}


class ClosedSite(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not is_site_closed():
            return None
        for_programs = request.path.startswith("/api/v1/")
        try:
            if _may_enter(request):
                return None
        except DatabaseFault:
            if not for_programs:
                raise
            return problem_response(unavailable())
        if for_programs:
            return problem_response(closed_site_error())
        context = {"form": CodeForm(), "redirect_field_value": request.get_full_path()}
        response = render(request, "account/enter.html", context, status=403)
        add_never_cache_headers(response)
        return response


def _may_enter(request: HttpRequest) -> bool:
    secret = bearer_secret(request.headers.get("Authorization", ""))
    if (secret and find_token(secret)) or optional_player(request):
        return True
    # Django adds a missing last slash later, so try the address with one too.
    match = is_valid_path(request.path) or is_valid_path(f"{request.path}/")
    name = match and match.view_name
    return name in _FOR_STRANGERS or (name in _FOR_THE_BANNED and session_ban(request.session) is not None)
