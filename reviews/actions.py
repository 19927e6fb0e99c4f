"""Queues reviews and assists for the worker."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from games.models import Game, still_sealed
from games.play.endings import mark_assisted
from infra import clock
from infra.problems import Problem
from infra.rate_limits import RateLimit
from reviews import news
from reviews.models import Assist, Review
from reviews.queries import check_reviewable

REVIEWS = RateLimit(gettext_noop("reviews"), "30/hour")
ASSISTS = RateLimit(gettext_noop("questions to the solver"), "120/hour")
# Anyone can make more guests, so each address has a limit too. It is enough for a classroom.
FROM_ONE_ADDRESS = RateLimit(gettext_noop("requests to the solver from your network"), "1800/hour")


def request_review(game: Game, player: Player, client: str) -> None:
    check_reviewable(game, player.pk)
    request_reviews([game], player, client)
    if game.player_id == player.pk:
        news.promise_full_review(game)
        unfinished = Review.objects.filter(game=game, due_at__isnull=False)
        unfinished.filter(awaited_since=None).update(awaited_since=clock.now())


def request_reviews(games: Sequence[Game], player: Player, client: str) -> None:
    """Queues the reviews that are missing or failed. Only that counts against the rate limits."""
    made = {review.pk for review in Review.objects.filter(game__in=games) if not review.needs_asking}
    if wanted := [game for game in games if game.pk not in made]:
        REVIEWS.spend(player.pk)
        FROM_ONE_ADDRESS.spend(client)
    for game in wanted:
        again = {"due_at": clock.now(), "tries": 0, "result": {}, "awaited_since": None}
        Review.objects.update_or_create(game=game, defaults=again, create_defaults={"seq": game.seq})


def note_review_seen(game: Game, viewer_id: int | None) -> None:
    """Notes that a game's own player has seen its review, so that they need not be told of it."""
    if game.player_id != viewer_id:
        return
    if (unread := news.ready.about(game.pk).filter(read=False)).exists():
        unread.update(read=True)
    # While the deal is sealed, their part of the review is complete before the solver's part is.
    if game.sealed and (awaited := Review.objects.filter(game=game).exclude(awaited_since=None)).exists():
        awaited.update(awaited_since=None)


@transaction.atomic
def request_assist(game: Game, question: str, client: str) -> Assist:
    """Queues a question about the game's current position, in place of any earlier question."""
    if not game.policy.assists:
        raise Problem("practice_only", _("The solver helps in practice games only."), status=403)
    if game.deal.sealed:
        raise still_sealed(
            _("Others are still competing on this deal, so the solver cannot help until their time is up.")
        )
    if game.finished:
        raise Problem("game_over", _("This game is over. Ask for its review instead."), status=409)
    assist = Assist.objects.filter(game=game, seq=game.seq, question=question).first()
    if assist is None or assist.stage == "failed":
        ASSISTS.spend(game.player_id)
        FROM_ONE_ADDRESS.spend(client)
        game = mark_assisted(game)
        fresh = {"due_at": clock.now(), "tries": 0, "notes": {}, "result": {}}
        assist, _created = Assist.objects.update_or_create(
            game=game, defaults={"seq": game.seq, "question": question, **fresh}
        )
    return assist
