"""Keeps sockets in step with the database, at one query for all that changed together."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeAlias, TypeVar

from infra import clock
from infra.database import DatabaseFault, in_database_thread
from infra.realtime import notify

logger = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Listener: TypeAlias = Callable[[T | None], Awaitable[None]]

_KEYS_PER_LOAD = 500
_DELIVERIES_PER_TURN = 50
_GATHER_SECONDS = 0.02
_SHARE_OF_TIME = 0.4
"""The most of its time that a process spends on a feed. Snapshots slow down, so that moves do not."""
_CROWD = 20
"""Beyond this many listeners to one key, a newcomer waits for the next load and does not cause one."""


@dataclass(slots=True)
class _Watched(Generic[T]):
    listeners: dict[Listener[T], int | None] = field(default_factory=dict)
    """For each listener that awaits its first snapshot, the last load begun before it came. Else None."""
    snapshot: T | None = None
    timer: asyncio.TimerHandle | None = None


class Feed(Generic[K, T]):
    """Loads snapshots of one kind of thing, such as races, and gives them to this process's listeners.

    `load` runs in a database thread and returns a snapshot for each key that still exists. A listener gets
    the first snapshot after it subscribes, then each one that differs (`None` once the key is gone), and must
    not block. A key is loaded again when it is notified, at most every `pause` seconds; at the moment that
    `due` names for its snapshot; and every `poll` seconds in any case.
    """

    def __init__(
        self,
        topic: str,
        load: Callable[[list[K]], Mapping[K, T]],
        *,
        pause: float = 0.4,
        poll: float = 2.0,
        due: Callable[[T], datetime | None] = lambda snapshot: None,
    ) -> None:
        self.topic, self._load, self._pause, self._poll, self._due = topic, load, pause, poll, due
        self._watched: dict[K, _Watched[T]] = {}
        self._loads = 0
        self._urgent: set[K] = set()
        self._notified: set[Hashable] = set()
        self._lock = threading.Lock()
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        notify.listen(topic, self._on_notification)

    def subscribe(self, key: K, listener: Listener[T], *, at_once: bool = True) -> None:
        """Adds a listener. With `at_once=False`, its first snapshot waits for a notification or the poll."""
        listeners = self._watched.setdefault(key, _Watched()).listeners
        listeners[listener] = self._loads
        if self._task is None or self._task.done():
            notify.listen_to_other_processes()
            # The task gets its own context, or it would keep the language of its first subscriber.
            self._task = asyncio.create_task(self._run(), context=Context())
        if at_once and len(listeners) > _CROWD:
            self._on_notification([key])
        elif at_once:
            self._load_soon(key)

    def unsubscribe(self, key: K, listener: Listener[T]) -> None:
        if watched := self._watched.get(key):
            watched.listeners.pop(listener, None)
            if not watched.listeners:
                del self._watched[key]
                if watched.timer:
                    watched.timer.cancel()

    async def read(self, key: K) -> T | None:
        """Returns a snapshot that is loaded after this call. Callers who ask together share one load."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        async def listener(snapshot: T | None) -> None:
            if not answer.done():
                answer.set_result(snapshot)

        self.subscribe(key, listener)
        try:
            async with asyncio.timeout(2 * self._poll):
                return await answer
        except TimeoutError:
            raise DatabaseFault(f"The {self.topic} feed gave no answer.") from None
        finally:
            self.unsubscribe(key, listener)

    def _load_soon(self, key: K) -> None:
        self._urgent.add(key)
        self._wake.set()

    def _on_notification(self, keys: Sequence[Hashable]) -> None:
        ours = [key for key in keys if key in self._watched or key == notify.EVERYTHING]
        if ours and (task := self._task) is not None:
            with self._lock:
                if not self._notified:
                    task.get_loop().call_soon_threadsafe(self._wake.set)
                self._notified.update(ours)

    async def _run(self) -> None:
        next_poll, next_notified = time.monotonic() + self._poll, 0.0
        while self._watched:
            until = min(next_poll, next_notified) if self._notified else next_poll
            with suppress(TimeoutError):
                async with asyncio.timeout(until - time.monotonic()):
                    await self._wake.wait()
            self._wake.clear()
            now = time.monotonic()
            keys, self._urgent = self._urgent, set()
            in_bulk = now >= next_poll or (self._notified and now >= next_notified)
            if in_bulk:
                keys.update(self._take_notified())
            if now >= next_poll:
                keys.update(self._watched)
                next_poll = now + self._poll
            await self._refresh([key for key in keys if key in self._watched])
            if in_bulk:
                next_notified = now + max(self._pause, (time.monotonic() - now) / _SHARE_OF_TIME)
            await asyncio.sleep(_GATHER_SECONDS)

    def _take_notified(self) -> list[K]:
        with self._lock:
            notified, self._notified = self._notified, set()
        return [key for key in self._watched if key in notified or notify.EVERYTHING in notified]

    async def _refresh(self, keys: list[K]) -> None:
        for start in range(0, len(keys), _KEYS_PER_LOAD):
            some = keys[start : start + _KEYS_PER_LOAD]
            self._loads += 1
            try:
                await self._deliver(some, await in_database_thread(self._load, some))
            except DatabaseFault as fault:
                logger.warning("The %s feed waits for the database (%s).", self.topic, fault)
            except Exception:
                logger.exception("The %s feed failed; it tries again at its next poll.", self.topic)

    async def _deliver(self, keys: list[K], snapshots: Mapping[K, T]) -> None:
        delivered = 0
        for key in keys:
            watched = self._watched.get(key)
            if watched is None:
                continue
            snapshot = snapshots.get(key)
            changed, watched.snapshot = snapshot != watched.snapshot, snapshot
            self._set_timer(key, watched)
            for listener, joined in list(watched.listeners.items()):
                # Whoever subscribed during this load waits for one that began after that.
                if (changed if joined is None else joined < self._loads) and listener in watched.listeners:
                    watched.listeners[listener] = None
                    await listener(snapshot)
                    delivered += 1
                    if delivered % _DELIVERIES_PER_TURN == 0:
                        # Acknowledgements must not queue behind a thousand standings.
                        await asyncio.sleep(0)

    def _set_timer(self, key: K, watched: _Watched[T]) -> None:
        if watched.timer:
            watched.timer.cancel()
        due = None if watched.snapshot is None else self._due(watched.snapshot)
        if due is not None and (delay := (due - clock.now()).total_seconds()) <= 2 * self._poll:
            watched.timer = asyncio.get_running_loop().call_later(max(0, delay), self._load_soon, key)
