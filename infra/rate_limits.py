"""Limits on how often something may be done. With Redis, all processes share the counts."""

import ipaddress
import logging
import math
import time
from contextlib import suppress
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from infra.problems import Problem

logger = logging.getLogger(__name__)

_in_this_process = FixedWindowRateLimiter(MemoryStorage())


@cache
def _shared(url: str) -> FixedWindowRateLimiter:
    address = url.replace("unix://", "redis+unix://", 1)
    return FixedWindowRateLimiter(
        RedisStorage(address, wrap_exceptions=True, socket_timeout=0.5, socket_connect_timeout=0.5)
    )


class RateLimit:
    """`RateLimit("new guests", "200/hour")`; the name appears in the refusal."""

    def __init__(self, name: str, rate: str) -> None:
        self.name = name
        self.rate = parse(rate)

    def spend(self, who: object) -> None:
        """Count one use by a player's id or a client's address, or raise a 429 `Problem`."""
        if not settings.RATE_LIMITS:
            return None
        if settings.REDIS_URL:
            try:
                return self._spend_from(_shared(settings.REDIS_URL), str(who))
            except StorageError:
                logger.warning("Redis is not answering; counting %s in this process.", self.name)
        return self._spend_from(_in_this_process, str(who))

    def forget(self, who: object) -> None:
        """Start their count afresh."""
        _in_this_process.clear(self.rate, self.name, str(who))
        if settings.RATE_LIMITS and settings.REDIS_URL:
            with suppress(StorageError):
                _shared(settings.REDIS_URL).clear(self.rate, self.name, str(who))

    def _spend_from(self, limiter: FixedWindowRateLimiter, who: str) -> None:
        if not limiter.hit(self.rate, self.name, who):
            wait = max(
                1, math.ceil(limiter.get_window_stats(self.rate, self.name, who).reset_time - time.time())
            )
            when = f"{wait} s" if wait < 120 else f"{math.ceil(wait / 60)} minutes"
            message = f"Too many {self.name}: the limit is {self.rate}. Try again in {when}."
            raise Problem("rate_limited", message, status=429, retry_after=wait)


class TokenBucket:
    """A token bucket for one socket, cheap enough to ask at every frame."""

    __slots__ = ("burst", "left", "per_second", "stamp")

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.left = float(burst)
        self.stamp = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.stamp) * self.per_second)
        self.stamp = now
        if self.left < 1:
            return False
        self.left -= 1
        return True


def network_of(address: str) -> str:
    """What counts as one client: an IPv4 address, or the IPv6 network that one home is given."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


def client_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))
