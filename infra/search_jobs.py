"""The worker's jobs that need the solver or the player, and the order in which they take turns.

Numba and its compiled code take more memory than the rest of the worker. So these jobs run in a child, the
search process, which the worker starts when one of them is due and which ends when it has been idle.
"""

import math
import threading
import time
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from django.utils.module_loading import import_string

from infra.jobs import RETRY_SECONDS, Job, run_once

IDLE_EXIT_SECONDS = 120
POLL_SECONDS = 0.25
RESTING_POLL_SECONDS = 1
_LONGEST_UNASKED_SECONDS = 20


class Patience(IntEnum):
    """How many seconds a job lets more urgent ones run before it takes its next turn."""

    PLAYER_WAITING = 0
    REVIEW = 1
    SOON = 2
    FAIR_PLAY = 10
    SPARE_TIME = 20


class SearchJob(NamedTuple):
    name: str
    is_due: Job
    work: Job
    patience: float


search_jobs: list[SearchJob] = []


def search_job(work_path: str, patience: Patience) -> Callable[[Job], Job]:
    """Declares a job, by decorating a function that says cheaply whether it is due.

    `work_path` names the function that does a slice of a second or two, and returns whether it found work.
    Only the search process imports it.
    """

    def register(is_due: Job) -> Job:
        search_jobs.append(SearchJob(work_path, is_due, lambda: import_string(work_path)(), patience))
        return is_due

    return register


def wait_until_due(jobs: Sequence[SearchJob], stop: threading.Event) -> bool:
    """Returns `True` once a job is due, or `False` on being stopped. Patient jobs are asked less often."""
    next_asked = dict.fromkeys(jobs, 0.0)
    while not stop.is_set():
        for job in jobs:
            if next_asked[job] <= time.monotonic():
                if run_once(job.name, job.is_due):
                    return True
                next_asked[job] = time.monotonic() + min(2 * job.patience**3, _LONGEST_UNASKED_SECONDS)
        stop.wait(RESTING_POLL_SECONDS)
    return False


class Rotation:
    """Gives the next turn to the job whose patience runs out first, so that none can starve another."""

    def __init__(self, jobs: Sequence[SearchJob], now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._deadlines = {job: now() + job.patience for job in jobs}
        self._resting_until = dict.fromkeys(jobs, -math.inf)

    def run_a_slice(self) -> bool:
        """Runs one slice of the first job that has work. Returns False if none had any."""
        for job in sorted(self._deadlines, key=self._deadlines.__getitem__):
            if self._resting_until[job] > self._now():
                continue
            worked = run_once(job.name, job.is_due) and run_once(job.name, job.work)
            self._deadlines[job] = self._now() + job.patience
            if worked:
                return True
            if worked is None:
                self._resting_until[job] = self._now() + RETRY_SECONDS
        return False


def run_until_idle(jobs: Sequence[SearchJob]) -> None:
    rotation, last_worked = Rotation(jobs), time.monotonic()
    while time.monotonic() < last_worked + IDLE_EXIT_SECONDS:
        if rotation.run_a_slice():
            last_worked = time.monotonic()
        else:
            time.sleep(POLL_SECONDS)
