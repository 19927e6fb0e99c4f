"""Decides whose work runs next in a web process. Moves wait in none of these queues."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from infra import metrics
from infra.problems import Problem

T = TypeVar("T")

REQUEST_THREADS = 8
LONGEST_TURN_SECONDS = 0.025
RETRY_SECONDS = 2


class Turns:
    """Runs calls in threads, in order and one at a time, but lets the next begin beside a slow one.

    Threads that compete for the GIL gain nothing, and starve the event loop that acknowledges moves.
    Here the loop goes round between any two calls.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._turn = asyncio.Semaphore(int(__import__("os").environ.get("AT_ONCE", 1)))

    async def run(self, call: Callable[..., T], *args: Any) -> T:
        async with self._turn:
            done = asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, call, *args)
            await asyncio.wait([done], timeout=LONGEST_TURN_SECONDS)
        return await done


requests = Turns("request", REQUEST_THREADS)
openings = Turns("opening", 2)
"""Apart from requests, so that whoever returns to a game waits for no page."""


class Lane:
    """One kind of slow work. It holds one place at most in the queue of requests, however much is waiting."""

    def __init__(self, name: str, places: int) -> None:
        self.places, self._taken = places, 0
        self._gauge, self._refusals = metrics.LANE.labels(name), metrics.TURNED_AWAY.labels(name)
        self._one_at_a_time = asyncio.Lock()

    @contextmanager
    def place(self) -> Iterator[bool]:
        """Gives whether there was one."""
        if self._taken >= self.places:
            self._refusals.inc()
            yield False
            return
        self._taken += 1
        try:
            with self._gauge.track_inprogress():
                yield True
        finally:
            self._taken -= 1

    async def run(self, call: Callable[..., T], *args: Any) -> T:
        async with self._one_at_a_time:
            return await requests.run(call, *args)


PASSWORDS = Lane("passwords", 40)
EXPORTS = Lane("exports", 20)
HINTS = Lane("hints", 200)
REVIEWS = Lane("reviews", 100)
CHARTS = Lane("charts", 200)


def busy(code: str = "busy") -> Problem:
    message = _("Many people are asking for this just now. Try again in a moment.")
    return Problem(code, message, status=503, retry_after=RETRY_SECONDS)
