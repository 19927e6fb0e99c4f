"""Limits on how often something may be done. With Redis, all processes share the counts."""

import ipaddress
import math
import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from infra.clock import span_in_words
from infra.problems import Problem
from infra.shared_counts import shared_counts

T = TypeVar("T")

_in_this_process = FixedWindowRateLimiter(MemoryStorage())


def _ask(question: Callable[[FixedWindowRateLimiter], T]) -> T:
    """Calls `question` with the counts in Redis or, without an answer from there, with this process's."""
    shared = shared_counts(settings.REDIS_URL).attempt(question) if settings.REDIS_URL else None
    return question(_in_this_process) if shared is None else shared


class RateLimit:
    """A limit such as `RateLimit(gettext_noop("new guests"), "200/hour")`. Its refusal shows the name."""

    def __init__(self, name: str, rate: str) -> None:
        self.name = name
        self.rate = parse(rate)

    def spend(self, who: object) -> None:
        """Counts one use by a player's id or a client's address. Raises a 429 `Problem` over the limit."""
        if self.count(who):
            return
        reset = _ask(lambda counts: counts.get_window_stats(self.rate, self.name, str(who)).reset_time)
        wait = max(1, math.ceil(reset - time.time()))
        message = _("Too many %(what)s: the limit is %(most)s in %(span)s. Try again in %(wait)s.") % {
            "what": _(self.name),
            "most": self.rate.amount,
            "span": span_in_words(self.rate.get_expiry()),
            "wait": span_in_words(wait if wait < 120 else 60 * math.ceil(wait / 60)),
        }
        raise Problem("rate_limited", message, status=429, retry_after=wait)

    def count(self, who: object) -> bool:
        """Counts one use, and returns whether it was within the limit."""
        return not settings.RATE_LIMITS or _ask(lambda counts: counts.hit(self.rate, self.name, str(who)))

    def allows(self, who: object) -> bool:
        """Returns whether one more use would be within the limit."""
        return not settings.RATE_LIMITS or _ask(lambda counts: counts.test(self.rate, self.name, str(who)))

    def forget(self, who: object) -> None:
        """Resets the count for this player or address."""
        key = (self.rate, self.name, str(who))
        _in_this_process.clear(*key)
        if settings.RATE_LIMITS and settings.REDIS_URL:
            shared_counts(settings.REDIS_URL).attempt(lambda counts: counts.clear(*key))


class TokenBucket:
    """Limits the rate of one socket's frames. It is cheap enough to ask at every frame."""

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
    """Returns what counts as one client: an IPv4 address, or the /64 network around an IPv6 address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


def client_address(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))
