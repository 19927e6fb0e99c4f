"""Limits how many sockets a process holds. The last tenth are kept for games that are under way."""

import logging
import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext as _

from infra import metrics
from infra.problems import Problem

if sys.platform != "win32":
    import resource

logger = logging.getLogger(__name__)

MOST_FILES = 65536
MOST_FILES_ON_WINDOWS = 512
"""On Windows, Daphne's event loop uses `select`, which fails with more files than this."""
LOG_EVERY_SECONDS = 60

_open = 0
_logged_at = -math.inf


def most_files() -> int:
    if sys.platform == "win32":
        return MOST_FILES_ON_WINDOWS
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return MOST_FILES if soft == resource.RLIM_INFINITY else soft


def most_sockets() -> int:
    """Returns the limit. It is at most half of the files allowed, since requests need the rest."""
    return int(min(settings.MOST_SOCKETS, most_files() // 2))


@contextmanager
def counting_a_socket() -> Iterator[None]:
    """Counts a socket as open during the block, or raises a `Problem` if the process is full."""
    global _open
    if _open >= most_sockets():
        raise _full()
    _open += 1
    try:
        yield
    finally:
        _open -= 1


def refuse_if_nearly_full() -> None:
    if _open > most_sockets() - most_sockets() // 10:
        raise _full()


def log_turning_away() -> None:
    global _logged_at
    metrics.TURNED_AWAY.labels("sockets").inc()
    if time.monotonic() - _logged_at > LOG_EVERY_SECONDS:
        _logged_at = time.monotonic()
        logger.warning(
            "This process is full, and turns newcomers away. It takes %s sockets: SPIDERETTE_MOST_SOCKETS, "
            "or half of its limit of %s open files (ulimit -n). Raise that, or add processes.",
            most_sockets(),
            most_files(),
        )


def _full() -> Problem:
    log_turning_away()
    return Problem(
        "site_full", _("The site is full just now. You are let in as soon as there is room."), status=429
    )
