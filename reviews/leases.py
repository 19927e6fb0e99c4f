"""Working on an inquiry under a lease. Only the worker imports this, as it loads the solver.

`due_at` is both the queue's order and the lease: a worker takes a slice by moving it ahead, and stores the
slice only if it is unchanged. A killed worker's inquiry falls due again, with all earlier slices kept.
"""

import time
from datetime import timedelta
from typing import TypeVar

import msgspec

from games.models import Game
from games.play.state import log_of, states_of
from games.solver.solving import warm_up
from infra import clock
from reviews.analysis import Assisting, Reviewing
from reviews.game_tree import Course
from reviews.models import MOST_TRIES, Assist, Review
from reviews.progress import Notes

SLICE_SECONDS = 0.5
"""No new search starts after this much of a slice."""
LEASE = timedelta(seconds=30)

Kind = TypeVar("Kind", Assist, Review)


def work_on(model: type[Kind]) -> bool:
    """Do a slice of the inquiry that has waited longest; `False` if none is due."""
    inquiry = model.objects.filter(due_at__lte=clock.now()).order_by("due_at").first()
    if inquiry is None:
        return False
    warm_up()  # Before the lease, which compiling could outlast.
    if inquiry.tries >= MOST_TRIES:
        _change(inquiry, due_at=None)
    elif _change(inquiry, due_at=clock.now() + LEASE, tries=inquiry.tries + 1):
        _do_slice(inquiry)
    return True


def _do_slice(inquiry: Assist | Review) -> None:
    course, notes = course_of(inquiry.game, inquiry.seq), msgspec.convert(inquiry.notes, Notes, str_keys=True)
    if isinstance(inquiry, Assist):
        look_back = inquiry.question == Assist.Question.LAST_WINNABLE
        work: Assisting | Reviewing = Assisting(course, notes, look_back=look_back)
    else:
        work = Reviewing(course, notes)
    pause = time.monotonic() + SLICE_SECONDS
    while (more := work.advance()) and time.monotonic() < pause:
        pass
    _change(
        inquiry,
        due_at=clock.now() if more else None,
        tries=0,
        notes=msgspec.to_builtins(notes, str_keys=True) if more else {},
        result=msgspec.to_builtins(work.result(done=not more)),
    )


def _change(inquiry: Assist | Review, **fields: object) -> bool:
    """Write, unless another worker or a newer question has taken the inquiry since it was read."""
    changed = type(inquiry).objects.filter(pk=inquiry.pk, due_at=inquiry.due_at).update(**fields)
    for name, value in fields.items():
        setattr(inquiry, name, value)
    return bool(changed)


def course_of(game: Game, seq: int) -> Course:
    log = log_of(game)[:seq]
    course = Course((state.play for state in states_of(game, log)), [entry.action for entry in log])
    if game.deal.line is not None:
        course.prove_winnable(0, game.deal.line)
    return course
