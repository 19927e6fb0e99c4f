"""Chooses each request's language: the account's, else this browser's choice, else what it asks for."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.authentication import visitor

AS_THE_BROWSER_ASKS = "auto"


class ChosenLanguage:
    """The API and the sockets read only the cookie, which every page brings into line with the account."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name = settings.LANGUAGE_COOKIE_NAME
        chosen = _of_account(request)
        stale = chosen not in (None, request.COOKIES.get(name, AS_THE_BROWSER_ASKS))
        if chosen and stale:
            request.COOKIES[name] = chosen
        for_operators = request.path.startswith(("/admin/", "/api/docs/"))
        language = settings.LANGUAGE_CODE if for_operators else translation.get_language_from_request(request)
        with translation.override(language):
            response = self.get_response(request)
        if chosen and stale and name not in response.cookies:
            remember(response, chosen)
        response["Content-Language"] = language
        patch_vary_headers(response, ["Accept-Language"])
        return response


def _of_account(request: HttpRequest) -> str | None:
    player = None if request.path.startswith("/api/") else visitor(request)
    return (player.preferences or {}).get("language") if player else None


def remember(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
