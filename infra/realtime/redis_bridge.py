"""Carries notifications between processes through the channel layer, with one subscription a process."""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from infra.ids import new_id

logger = logging.getLogger(__name__)

GROUP = "changes"
GATHER_SECONDS = 0.05
RETRY_SECONDS = 1


class RedisBridge:
    """Sends and receives notifications on its own thread, so that no request or socket waits for Redis."""

    def __init__(self) -> None:
        self._origin = new_id()
        self._layer: Any = get_channel_layer()
        self._loop = asyncio.new_event_loop()
        self._outbox: defaultdict[str, set[str]] = defaultdict(set)
        self._lock = threading.Lock()
        self._filled = asyncio.Event()
        self._receiving: Future[None] | None = None
        threading.Thread(target=self._loop.run_forever, name="redis-bridge", daemon=True).start()
        self._sending = asyncio.run_coroutine_threadsafe(self._keep_sending(), self._loop)

    def send(self, topic: str, keys: list[str]) -> None:
        with self._lock:
            if not self._outbox:
                self._loop.call_soon_threadsafe(self._filled.set)
            self._outbox[topic].update(keys)

    def receive(self, deliver: Callable[[str, list[str]], None]) -> None:
        if self._receiving is None:
            self._receiving = asyncio.run_coroutine_threadsafe(self._keep_receiving(deliver), self._loop)

    async def _keep_sending(self) -> None:
        while True:
            await self._filled.wait()
            self._filled.clear()
            with self._lock:
                changes = {topic: list(keys) for topic, keys in self._outbox.items()}
                self._outbox.clear()
            message = {"type": "changes", "origin": self._origin, "changes": changes}
            try:
                await asyncio.wait_for(self._layer.group_send(GROUP, message), timeout=2)
            except (RedisError, OSError):
                logger.warning("Redis is not answering; other processes will learn of changes by polling.")
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(GATHER_SECONDS)

    async def _keep_receiving(self, deliver: Callable[[str, list[str]], None]) -> None:
        channel = await self._subscribe()
        while True:
            message = await self._layer.receive(channel)
            if message["origin"] != self._origin:
                for topic, keys in message["changes"].items():
                    deliver(topic, keys)

    async def _subscribe(self) -> str:
        """Subscribes, and retries until that works. After a later outage, the layer does so by itself."""
        while True:
            try:
                channel: str = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                return channel
            except (RedisError, OSError):
                await self._layer.flush()
                await asyncio.sleep(RETRY_SECONDS)
