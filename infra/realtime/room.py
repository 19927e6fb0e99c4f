"""The most sockets that a process takes. The last tenth are kept for games that are under way."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext as _

from infra import metrics
from infra.problems import Problem

logger = logging.getLogger(__name__)

LOG_EVERY_SECONDS = 60

_open = 0
_most_files = math.inf
_logged_at = -math.inf


def fit_within(most_files: float) -> None:
    """Sockets get half of the files that the process may open. Requests and the database need the rest."""
    global _most_files
    _most_files = most_files


def most_sockets() -> int:
    return int(min(settings.MOST_SOCKETS, _most_files / 2))


@contextmanager
def taken() -> Iterator[None]:
    global _open
    if _open >= most_sockets():
        raise _full()
    _open += 1
    try:
        yield
    finally:
        _open -= 1


def check_for_newcomer() -> None:
    if _open > most_sockets() - most_sockets() // 10:
        raise _full()


def _full() -> Problem:
    global _logged_at
    metrics.TURNED_AWAY.labels("sockets").inc()
    if time.monotonic() - _logged_at > LOG_EVERY_SECONDS:
        _logged_at = time.monotonic()
        by_files = most_sockets() < settings.MOST_SOCKETS
        logger.warning(
            "This process takes %s sockets, and is turning newcomers away. Add processes, or raise %s.",
            most_sockets(),
            "its limit on open files (ulimit -n)" if by_files else "SPIDERETTE_MOST_SOCKETS",
        )
    return Problem(
        "site_full", _("The site is full just now. You are let in as soon as there is room."), status=429
    )
