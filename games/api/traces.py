"""Notes which browser and address a ranked game is played from. `moderation` compares the traces."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac
from rest_framework.request import Request

from games.models import Game, Trace
from infra.ids import new_id
from infra.rate_limits import client_address

KEPT_FOR = timedelta(days=30)


def trace_game(request: HttpRequest | Request, response: HttpResponseBase, game: Game) -> None:
    if game.policy.ranked and not (game.finished or game.known_deal or game.player.is_bot):
        _store(request, response, Trace(game_id=game.pk, deal_id=game.deal_id))


def trace_seat(request: Request, response: HttpResponseBase, seat_id: int) -> None:
    _store(request, response, Trace(seat_id=seat_id))


def _store(request: HttpRequest | Request, response: HttpResponseBase, trace: Trace) -> None:
    trace.browser = "" if getattr(request, "auth", None) else _hashed(_browser_of(request, response))
    if not Trace.objects.filter(game_id=trace.game_id, seat_id=trace.seat_id, browser=trace.browser).exists():
        trace.address = _hashed(client_address(request))
        Trace.objects.bulk_create([trace], ignore_conflicts=True)


def _browser_of(request: HttpRequest | Request, response: HttpResponseBase) -> str:
    """Returns the browser's random id, and stores it in a cookie that outlasts logging out."""
    mark = request.COOKIES.get(settings.BROWSER_COOKIE_NAME, "")
    mark = mark if mark.isascii() and mark.isalnum() else new_id()
    response.set_cookie(
        settings.BROWSER_COOKIE_NAME,
        mark,
        max_age=KEPT_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return mark


def _hashed(text: str) -> str:
    return salted_hmac("trace", text, algorithm="sha256").hexdigest()[:32]
