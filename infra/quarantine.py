"""Keeps one row that cannot be worked on from stopping the work on all the others."""

import logging
import time
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

DAMAGED_SECONDS = 60
BUSY_SECONDS = 5


class Quarantine(Generic[K]):
    """Logs a failure with the row's key, and then leaves that row alone for a while in this process."""

    def __init__(self, work: str) -> None:
        self._work = work
        self._until: dict[K, float] = {}

    def held(self) -> list[K]:
        """Returns the keys that failed lately. Exclude them from a query for work, or they stay first."""
        now = time.monotonic()
        self._until = {key: until for key, until in list(self._until.items()) if until > now}
        return list(self._until)

    def attempt(self, key: K, call: Callable[..., T], *args: object) -> T | None:
        """Returns the call's result, or None if it fails or failed lately. Call it outside a transaction."""
        if self._until.get(key, 0) > time.monotonic():
            return None
        try:
            return call(*args)
        except (InterfaceError, OperationalError) as fault:
            logger.warning("%s %s waits for the database (%s).", self._work, key, fault)
            self._until[key] = time.monotonic() + BUSY_SECONDS
        except Exception:
            logger.exception("%s %s failed. `spiderette audit` may say why.", self._work, key)
            self._until[key] = time.monotonic() + DAMAGED_SECONDS
        return None
