"""A nudge says that something changed, never what. Its loss costs only time, as feeds also poll."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeAlias

from django.conf import settings
from django.db import transaction

from infra.realtime.redis_bridge import Relay

EVERYTHING = "*"

Hearer: TypeAlias = Callable[[list[str]], None]

_hearers: dict[str, list[Hearer]] = {}


def nudge(topic: str, *keys: str) -> None:
    """Tell the topic's feeds in every process, once the present transaction commits."""
    transaction.on_commit(partial(nudge_now, topic, keys))


def nudge_now(topic: str, keys: Iterable[str], *, here: bool = True) -> None:
    """Safe from any thread. `here=False` is for what this process already knows."""
    changed = list(keys)
    if here:
        _hear(topic, changed)
    if settings.REDIS_URL:
        _relay().send(topic, changed)


def listen(topic: str, hearer: Hearer) -> None:
    """`hearer` is called from any thread and must not block."""
    _hearers.setdefault(topic, []).append(hearer)


def listen_to_other_processes() -> None:
    if settings.REDIS_URL:
        _relay().receive(_hear)


def _hear(topic: str, keys: list[str]) -> None:
    for hearer in _hearers.get(topic, ()):
        hearer(keys)


@cache
def _relay() -> Relay:
    return Relay()
