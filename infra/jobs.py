"""The worker's jobs, declared in each app's `duties.py`.

There is no queue to lose or to drift from the data: a duty finds its work by asking the database
what is due, does a bounded slice of it, and returns whether it found any. Any number of workers may
run the same duty at once, and any may be killed.
"""

import logging
import threading
import time
from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias, TypeVar

from infra.database import DatabaseFault, borrowed_connection

logger = logging.getLogger(__name__)

Duty: TypeAlias = Callable[[], bool]
T = TypeVar("T")

IDLE_SECONDS = 0.25
RETRY_SECONDS = 2


class Urgency(IntEnum):
    """The solver's thread takes the most urgent work that there is."""

    POOL_LOW = 1
    PLAYER_WAITING = 2
    POOL_TOP_UP = 3
    SPARE_TIME = 4


_chores: dict[Duty, float] = {}
_searches: dict[Duty, Urgency] = {}


def chore(*, every: float) -> Callable[[Duty], Duty]:
    """Quick database work. It runs again at once while it finds work, else after `every` seconds."""
    return lambda duty: _register(_chores, duty, every)


def search(urgency: Urgency) -> Callable[[Duty], Duty]:
    """Work for the solver, kept on its own thread so that it never delays a chore."""
    return lambda duty: _register(_searches, duty, urgency)


def _register(registry: dict[Duty, T], duty: Duty, value: T) -> Duty:
    registry[duty] = value
    return duty


def keep_house(stop: threading.Event) -> None:
    due = dict.fromkeys(_chores, 0.0)
    while not stop.wait(max(0, min([*due.values(), time.monotonic() + 60]) - time.monotonic())):
        duty = min(due, key=due.__getitem__)
        found = _attempt(duty)
        due[duty] = time.monotonic() + (RETRY_SECONDS if found is None else 0 if found else _chores[duty])


def keep_solving(stop: threading.Event) -> None:
    resting = dict.fromkeys(sorted(_searches, key=_searches.__getitem__), 0.0)
    while not stop.is_set():
        for duty, until in resting.items():
            if until <= time.monotonic():
                if found := _attempt(duty):
                    break
                if found is None:
                    resting[duty] = time.monotonic() + RETRY_SECONDS
        else:
            stop.wait(IDLE_SECONDS)


def _attempt(duty: Duty) -> bool | None:
    """Whether the duty found work, or `None` if it failed."""
    try:
        with borrowed_connection():
            return duty()
    except DatabaseFault as fault:
        logger.warning("%s waits for the database (%s).", duty.__name__, type(fault).__name__)
    except Exception:
        logger.exception("%s failed.", duty.__name__)
    return None
