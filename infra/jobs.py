"""The worker's jobs, declared in each app's `jobs.py`.

There is no queue to lose or to drift from the data: a job finds its work by asking the database
what is due, does a bounded slice of it, and returns whether it found any. Any number of workers may
run the same job at once, and any may be killed.
"""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeAlias

from infra.database import DatabaseFault, borrowed_connection

logger = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], bool]

RETRY_SECONDS = 2
BREATHER_SECONDS = 0.1
"""The pause between slices of long work, in which other writers can take SQLite's write lock."""


_periodic_jobs: dict[Job, tuple[float, float]] = {}


def periodic_job(*, every: float, between: float = 0) -> Callable[[Job], Job]:
    """Registers a quick job. It runs again after `between` seconds if it found work, else after `every`."""

    def register(job: Job) -> Job:
        _periodic_jobs[job] = every, between
        return job

    return register


def run_periodic_jobs(stop: threading.Event) -> None:
    due = dict.fromkeys(_periodic_jobs, 0.0)
    while not stop.wait(max(0, min([*due.values(), time.monotonic() + 60]) - time.monotonic())):
        job = min(due, key=due.__getitem__)
        found = run_once(job.__name__, job)
        due[job] = time.monotonic() + (RETRY_SECONDS if found is None else _periodic_jobs[job][found])


def repeat_on_a_thread(call: Callable[[], object], *, every: float) -> threading.Event:
    """Calls a function every so many seconds in this process. Set the returned event to stop that."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(every):
            call()

    threading.Thread(target=repeat, name=call.__name__, daemon=True).start()
    return stop


def run_once(name: str, job: Job) -> bool | None:
    """Runs a job once. Returns whether it found work, or `None` if it failed."""
    try:
        with borrowed_connection():
            return job()
    except DatabaseFault as fault:
        logger.warning("%s waits for the database (%s).", name, fault)
    except Exception:
        logger.exception("%s failed.", name)
    return None
