"""Sets each request's language. The cookie holds only the choice of someone who has no account."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.credentials.authentication import optional_player
from accounts.languages import language_for


class ChosenLanguage:
    """Picks a page's language. The API applies an account's choice later, once it knows the caller."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        player = None if request.path.startswith("/api/") else optional_player(request)
        chosen = player.chosen_language if player else None
        for_operators = request.path.startswith(("/admin/", "/api/docs/"))
        with translation.override(settings.LANGUAGE_CODE if for_operators else language_for(request, chosen)):
            response = self.get_response(request)
            response.setdefault("Content-Language", translation.get_language() or settings.LANGUAGE_CODE)
        if chosen and chosen == request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
            # The account now holds this choice, so drop the cookie before someone else uses this computer.
            forget_language(response)
        patch_vary_headers(response, ["Accept-Language"])
        return response


def remember_language(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


def forget_language(response: HttpResponse) -> None:
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
