"""The worker's jobs, declared in each app's `jobs.py`.

There is no queue to lose or to drift from the data: a job finds its work by asking the database
what is due, does a bounded slice of it, and returns whether it found any. Any number of workers may
run the same job at once, and any may be killed.
"""

import logging
import threading
import time
from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias, TypeVar

from infra.database import DatabaseFault, borrowed_connection

logger = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], bool]
T = TypeVar("T")

IDLE_SECONDS = 0.25
RETRY_SECONDS = 2
BREATHER_SECONDS = 0.1
"""Between slices of long work. SQLite's waiting writers poll for the lock, and must find it free."""


class Urgency(IntEnum):
    """The solver's thread takes the most urgent work that there is."""

    POOL_LOW = 1
    PLAYER_WAITING = 2
    FAIR_PLAY = 3
    POOL_TOP_UP = 4
    SPARE_TIME = 5


_periodic_jobs: dict[Job, tuple[float, float]] = {}
_solver_jobs: dict[Job, Urgency] = {}


def periodic_job(*, every: float, between: float = 0) -> Callable[[Job], Job]:
    """Quick database work. It runs again after `between` seconds if it found work, else after `every`."""
    return lambda job: _register(_periodic_jobs, job, (every, between))


def solver_job(urgency: Urgency) -> Callable[[Job], Job]:
    """Work for the solver, kept on its own thread so that it never delays a periodic job."""
    return lambda job: _register(_solver_jobs, job, urgency)


def _register(registry: dict[Job, T], job: Job, value: T) -> Job:
    registry[job] = value
    return job


def run_periodic_jobs(stop: threading.Event) -> None:
    due = dict.fromkeys(_periodic_jobs, 0.0)
    while not stop.wait(max(0, min([*due.values(), time.monotonic() + 60]) - time.monotonic())):
        job = min(due, key=due.__getitem__)
        found = _attempt(job)
        due[job] = time.monotonic() + (RETRY_SECONDS if found is None else _periodic_jobs[job][found])


def run_solver_jobs(stop: threading.Event) -> None:
    resting = dict.fromkeys(sorted(_solver_jobs, key=_solver_jobs.__getitem__), 0.0)
    while not stop.is_set():
        for job, until in resting.items():
            if until <= time.monotonic():
                if found := _attempt(job):
                    break
                if found is None:
                    resting[job] = time.monotonic() + RETRY_SECONDS
        else:
            stop.wait(IDLE_SECONDS)


def _attempt(job: Job) -> bool | None:
    """Whether the job found work, or `None` if it failed."""
    try:
        with borrowed_connection():
            return job()
    except DatabaseFault as fault:
        logger.warning("%s waits for the database (%s).", job.__name__, fault)
    except Exception:
        logger.exception("%s failed.", job.__name__)
    return None
