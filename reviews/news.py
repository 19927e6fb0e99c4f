"""Tells a player of a review of their own game, but only if they asked and could not have it at once."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine import MODES
from games.models import Game
from infra import clock
from notifications.kinds import Words, kind
from notifications.models import Notification, Topic
from reviews.models import Review

LONG_WAIT = timedelta(minutes=1)


def promise_full_review(game: Game) -> None:
    """Arranges an item for when a sealed daily opens. A race or a duel opens with its own result."""
    if game.sealed and not game.competition:
        opened.send([game.player_id], game.pk, at=game.unseals_by)


def announce_if_late(review: Review) -> None:
    if review.awaited_since and clock.now() - review.awaited_since > LONG_WAIT:
        ready.send([review.game.player_id], review.pk)


def _games(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player)


def _words(text: str, game: Game) -> Words:
    return Words(text % {"mode": MODES[game.mode].label}, reverse("review", args=[game.pk]))


@kind("review_ready", Topic.REVIEWS, _games)
def ready(game: Game, note: Notification) -> Words:
    return _words(_("The review that you asked for is ready (%(mode)s)."), game)


@kind("review_opened", Topic.REVIEWS, _games)
def opened(game: Game, note: Notification) -> Words:
    return _words(_("The full review of your game is now open (%(mode)s)."), game)
