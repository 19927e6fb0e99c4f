"""Authenticates API calls by token or cookie, and gives the player behind a request."""

from typing import Any

from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.request import Request

from accounts.credentials.tokens import bearer_secret, valid_token
from accounts.credentials.visits import note_visit
from accounts.languages import language_for
from accounts.models import Player, Token
from infra.problems import Problem
from infra.proxy_mistakes import explain_origin


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        secret = bearer_secret(request.headers.get("Authorization", ""))
        if secret is None:
            return None
        token = valid_token(secret)
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        found = super().authenticate(request)
        if found and note_visit(found[0]):
            # Saving renews the cookie, which is all that a guest has.
            request.session.modified = True
        if found and found[0].chosen_language:
            translation.activate(language_for(request._request, found[0].chosen_language))
        return found

    def enforce_csrf(self, request: Any) -> None:
        # Given the API's request, the check would parse the body as JSON even where none is wanted.
        try:
            super().enforce_csrf(request._request)
        except PermissionDenied:
            if explanation := explain_origin(request._request):
                raise PermissionDenied(f"CSRF Failed: {explanation}") from None
            raise


def optional_player(request: HttpRequest | Request) -> Player | None:
    """Returns the guest or account behind a request, or None for a stranger."""
    return request.user if isinstance(request.user, Player) else None


def require_player(request: HttpRequest | Request) -> Player:
    """Returns the guest or account behind a request, and refuses a stranger."""
    if player := optional_player(request):
        return player
    raise NotAuthenticated


def require_account(request: HttpRequest | Request) -> Player:
    """Returns the account behind a request, and refuses a guest or a stranger."""
    if (player := require_player(request)).is_guest:
        raise Problem("guest", _("That needs an account. Sign up, and you keep your games."), status=403)
    return player
