from typing import Any

from django.contrib.auth import login, update_session_auth_hash
from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import actions, passwords
from accounts.api import serializers
from accounts.api.serializers import PreferencesSerializer
from accounts.credentials import bans
from accounts.credentials.authentication import (
    CookieAuthentication,
    optional_player,
    require_account,
    require_player,
)
from accounts.credentials.tokens import issued_token
from accounts.entry.guests import create_guest
from accounts.models import Player, Token
from infra import lanes
from infra.api.paging import NewestFirst
from infra.api.views import PublicView, operation, validated
from infra.rate_limits import client_address


class Guests(PublicView):
    @operation("Become a guest", serializers.WelcomeSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Creates a guest and a token. A browser that sends the CSRF header is logged in, if it was not."""
        gets_cookie = is_browser(request) and not optional_player(request)
        if gets_cookie and (ban := bans.session_ban(request.session)):
            raise ban
        with transaction.atomic():
            guest = create_guest(client_address(request))
            return token_response(request, guest, "First token", gets_cookie=gets_cookie)


@lanes.PASSWORDS.holds
class Password(APIView):
    @operation("Change your password", None, status=204, request=serializers.PasswordChangeSerializer)
    def post(self, request: Request) -> Response:
        """Changes the password, and logs out your other browsers. Tokens keep working."""
        player, body = require_account(request), validated(serializers.PasswordChangeSerializer, request.data)
        passwords.confirm_owner(request, player, body["password"])
        passwords.set_password(player, body["new_password"])
        if request.auth is None:
            update_session_auth_hash(request._request, player)
        return Response(status=204)


class Preferences(APIView):
    @operation("Read the preferences that you have chosen", PreferencesSerializer)
    def get(self, request: Request) -> Response:
        return Response(require_player(request).preferences or {})

    @operation("Change some of your preferences", PreferencesSerializer, request=PreferencesSerializer)
    def patch(self, request: Request) -> Response:
        actions.set_preferences(require_player(request), validated(PreferencesSerializer, request.data))
        return self.get(request)


class Tokens(ListAPIView[Token]):
    queryset = Token.objects.none()
    serializer_class = serializers.TokenSerializer
    pagination_class = NewestFirst

    def get_queryset(self) -> QuerySet[Token]:
        return require_player(self.request).tokens.all()

    @extend_schema(summary="List your tokens")
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.list(request)

    @extend_schema(summary="Create a token", responses={201: serializers.NewTokenSerializer})
    def post(self, request: Request) -> Response:
        name = validated(serializers.TokenSerializer, request.data)["name"]
        secret = actions.create_token(require_account(request), name)
        token = serializers.TokenSerializer(issued_token(secret)).data
        return Response({**token, "token": secret}, status=201)


class OneToken(APIView):
    @operation("Revoke a token", None, status=204)
    def delete(self, request: Request, token_id: str) -> Response:
        """Revokes the token, and closes the sockets that were opened with it."""
        actions.revoke_token(require_player(request), token_id)
        return Response(status=204)


def is_browser(request: Request) -> bool:
    """Returns whether one of the site's own pages is calling. No other site may log a browser in."""
    if request.auth is not None or "X-CSRFToken" not in request.headers:
        return False
    CookieAuthentication().enforce_csrf(request)
    return True


def token_response(request: Request, player: Player, token_name: str, *, gets_cookie: bool) -> Response:
    """Answers with a new token for the player. With `gets_cookie`, it also logs the browser in."""
    token = actions.create_token(player, token_name)
    if gets_cookie:
        login(request._request, player)
    return Response({"token": token, "name": player.username}, status=201)
