"""Works on a review or an assist under a lease. Only the worker imports this, as it loads the solver.

`due_at` is both the queue's order and the lease: a worker takes a slice by moving it ahead, and stores the
slice only if it is unchanged. A killed worker's request falls due again, with all earlier slices kept.
"""

import time
from datetime import timedelta
from functools import partial
from typing import TypeVar

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from games.models import Game
from games.play.state import log_of, states_of
from games.player import playing
from games.solver import solving
from infra import clock
from reviews.analysis import AssistAnalysis, ReviewAnalysis
from reviews.game_tree import GameTree
from reviews.models import MOST_TRIES, Assist, Review
from reviews.news import announce_if_late
from reviews.notes import Notes

SLICE_SECONDS = 0.5
"""No new search starts after this much of a slice."""
LEASE = timedelta(seconds=30)

Kind = TypeVar("Kind", Assist, Review)


def work_on(model: type[Kind], **conditions: object) -> bool:
    """Does a slice of the request that has waited longest. Returns False if none is due."""
    request = model.objects.filter(due_at__lte=clock.now(), **conditions).order_by("due_at").first()
    if request is None:
        return False
    solving.warm_up()  # before taking the lease, because compiling could outlast it
    if model is Review:
        playing.warm_up()
    if request.tries >= MOST_TRIES:
        _change(request, due_at=None)
    elif _change(request, due_at=clock.now() + LEASE, tries=request.tries + 1):
        _do_slice(request)
    return True


work_on_an_assist = partial(work_on, Assist)
work_on_a_review = partial(work_on, Review)
work_on_an_awaited_review = partial(work_on, Review, awaited_since__isnull=False)


def _do_slice(request: Assist | Review) -> None:
    tree, notes = tree_of(request.game, request.seq), msgspec.convert(request.notes, Notes, str_keys=True)
    if isinstance(request, Assist):
        look_back = request.question == Assist.Question.LAST_WINNABLE
        work: AssistAnalysis | ReviewAnalysis = AssistAnalysis(tree, notes, look_back=look_back)
    else:
        work = ReviewAnalysis(tree, [0, *(entry.at_ms for entry in log_of(request.game))], notes)
    pause = time.monotonic() + SLICE_SECONDS
    while (more := work.advance()) and time.monotonic() < pause:
        pass
    fields = {
        "notes": msgspec.to_builtins(notes, str_keys=True) if more else {},
        "result": msgspec.to_builtins(work.result(done=not more)),
    }
    with transaction.atomic():
        stored = _change(request, due_at=clock.now() if more else None, tries=0, **fields)
        if stored and not more and isinstance(request, Review):
            _after_review(request.pk)


def _after_review(game_id: str) -> None:
    # Read afresh, because a guest may have logged in during the slice, or the player may have asked.
    review = Review.objects.select_related("game__player").get(pk=game_id)
    for path in settings.AFTER_REVIEW:
        import_string(path)(review.game)
    announce_if_late(review)


def _change(request: Assist | Review, **fields: object) -> bool:
    """Stores the fields, unless another worker or a newer question has taken over the request."""
    changed = type(request).objects.filter(pk=request.pk, due_at=request.due_at).update(**fields)
    for name, value in fields.items():
        setattr(request, name, value)
    return bool(changed)


def tree_of(game: Game, seq: int) -> GameTree:
    log = log_of(game)[:seq]
    tree = GameTree((state.play for state in states_of(game, log)), [entry.action for entry in log])
    if game.deal.line is not None:
        tree.prove_winnable(0, game.deal.line)
    return tree
