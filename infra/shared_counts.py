"""Keeps the rate limits' counts in Redis."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from limits.errors import StorageError
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT_SECONDS = 0.5
RETRY_SECONDS = 1


class SharedCounts:
    """Skips Redis from its first failure until it answers again, or each call would wait out its timeout."""

    def __init__(self, url: str) -> None:
        self._storage = RedisStorage(
            url.replace("unix://", "redis+unix://", 1),
            wrap_exceptions=True,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
        )
        self._limiter = FixedWindowRateLimiter(self._storage)
        self._outage = threading.Lock()

    def attempt(self, use: Callable[[FixedWindowRateLimiter], T]) -> T | None:
        """Returns the result of `use`, or None while Redis is not answering."""
        if not self._outage.locked():
            try:
                return use(self._limiter)
            except StorageError:
                self._begin_outage()
        return None

    def answers(self) -> bool:
        if not self._outage.locked() and not self._storage.check():
            self._begin_outage()
        return not self._outage.locked()

    def _begin_outage(self) -> None:
        if self._outage.acquire(blocking=False):
            logger.warning("Redis is not answering; this process counts rate limits alone until it does.")
            threading.Thread(target=self._await_redis, name="redis-watch", daemon=True).start()

    def _await_redis(self) -> None:
        time.sleep(RETRY_SECONDS)
        while not self._storage.check():
            time.sleep(RETRY_SECONDS)
        self._outage.release()
        logger.info("Redis is answering again.")


shared_counts = cache(SharedCounts)
