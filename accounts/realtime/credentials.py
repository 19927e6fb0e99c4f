"""Identifies a socket's token or session, and checks that it stays valid."""

from typing import NamedTuple

from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.credentials.bans import session_ban
from accounts.credentials.tokens import valid_token
from accounts.models import Player, Token
from infra import clock
from infra.problems import Problem
from infra.realtime.notify import EVERYTHING, notify

TOPIC = "credentials"


class Credential(NamedTuple):
    player_id: int
    token_id: str | None = None
    session_key: str | None = None
    password: str = ""
    """The password's hash when the socket opened. A change of password ends the session."""
    language: str | None = None
    """The account's choice, for a browser. A program says what it wants in its headers."""


def recheck_open_sockets() -> None:
    """Closes sockets whose credential has ended. Call it on a logout, revocation, ban or new password."""
    notify(TOPIC, EVERYTHING)


@receiver(user_logged_out)
def _close_the_sessions_sockets(request: HttpRequest, **_: object) -> None:
    # Django ends the session only after this signal, and the recheck must find it gone.
    request.session.flush()
    recheck_open_sockets()


def identify(secret: str | None, session_key: str | None) -> Credential | None:
    if secret is not None:
        token = valid_token(secret)
        return Credential(token.player_id, token_id=token.pk)
    if session_key:
        request = HttpRequest()
        request.session = SessionStore(session_key)
        if isinstance(player := get_user(request), Player):
            return Credential(
                player.pk, session_key=session_key, password=player.password, language=player.chosen_language
            )
        if ban := session_ban(request.session):
            raise Problem(ban.code, ban.message, status=401)
    return None


def still_valid(credentials: list[Credential]) -> dict[Credential, bool]:
    """Checks each credential against the database, in at most three queries."""
    players = Player.objects.filter(pk__in={each.player_id for each in credentials}, is_active=True)
    passwords = dict(players.values_list("pk", "password"))
    token_ids = [each.token_id for each in credentials if each.token_id]
    tokens = set(Token.objects.filter(pk__in=token_ids).values_list("pk", "player_id"))
    keys = [each.session_key for each in credentials if each.session_key]
    sessions = set(
        Session.objects.filter(pk__in=keys, expire_date__gt=clock.now()).values_list("pk", flat=True)
    )
    return {
        each: each.player_id in passwords
        and (
            (each.token_id, each.player_id) in tokens
            or (each.session_key in sessions and passwords[each.player_id] == each.password)
        )
        for each in credentials
    }
