"""Using the database from outside a request: from sockets, the writer and the worker."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

DatabaseFault = Error
"""Anything that the database or its driver raises."""

# Channels' own `database_sync_to_async` has one thread, where a slow call stalls every socket.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")


@contextmanager
def borrowed_connection() -> Iterator[None]:
    """Afterwards a pooled connection goes back, and a broken one is dropped."""
    try:
        yield
    finally:
        close_old_connections()


async def in_database_thread(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    work = partial(borrowed_connection()(call), *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_threads, work)
