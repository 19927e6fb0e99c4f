"""Tells feeds which keys have changed. A lost notification costs only time, as feeds also poll."""

import threading
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, TypeAlias

from django.conf import settings
from django.db import transaction

if TYPE_CHECKING:
    from infra.realtime.redis_bridge import RedisBridge

EVERYTHING = "*"

Listener: TypeAlias = Callable[[list[str]], None]

_listeners: dict[str, list[Listener]] = {}
_making_bridge = threading.Lock()


def notify(topic: str, *keys: str) -> None:
    """Tells the topic's feeds in every process that these keys have changed, once the transaction commits."""
    transaction.on_commit(partial(notify_now, topic, keys))


def notify_now(topic: str, keys: Iterable[str], *, here: bool = True) -> None:
    """Notifies at once, from any thread. With `here=False`, only other processes are told."""
    changed = list(keys)
    if here:
        _deliver(topic, changed)
    if settings.REDIS_URL:
        _bridge().send(topic, changed)


def listen(topic: str, listener: Listener) -> None:
    """Registers a listener for a topic. It may be called from any thread, and must not block."""
    _listeners.setdefault(topic, []).append(listener)


def listen_to_other_processes() -> None:
    if settings.REDIS_URL:
        _bridge().receive(_deliver)


def _deliver(topic: str, keys: list[str]) -> None:
    for listener in _listeners.get(topic, ()):
        listener(keys)


def _bridge() -> "RedisBridge":
    # `cache` alone would let threads that ask together each make a bridge.
    with _making_bridge:
        return _cached_bridge()


@cache
def _cached_bridge() -> "RedisBridge":
    # Imported late, so that a site without Redis spends no memory on its library.
    from infra.realtime.redis_bridge import RedisBridge  # noqa: PLC0415

    return RedisBridge()
