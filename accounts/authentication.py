"""Who is calling the API."""

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from accounts.models import Player, Token
from accounts.tokens import bearer_of, find_token


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        secret = bearer_of(request.headers.get("Authorization", ""))
        if secret is None:
            return None
        token = find_token(secret)
        if token is None:
            raise AuthenticationFailed("That token is unknown or has been revoked.")
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def visitor(request: HttpRequest | Request) -> Player | None:
    """The player behind a request, guest or not, if there is one."""
    return request.user if isinstance(request.user, Player) else None


def caller(request: HttpRequest | Request) -> Player:
    """The player behind a request that needs one."""
    if player := visitor(request):
        return player
    raise NotAuthenticated
