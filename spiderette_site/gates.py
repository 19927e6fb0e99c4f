"""ASGI middleware that runs before Django sees a request."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from django.conf import settings

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]

REQUESTS_AT_ONCE = 8


class BehindProxy:
    """Takes the client's address and scheme from the proxies, and from no one else."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if hops := settings.PROXY_COUNT:
            # Each proxy appends its own peer, so anything further left is the client's claim.
            addresses = _listed(scope, b"x-forwarded-for")
            if len(addresses) >= hops:
                scope = scope | {"client": [addresses[-hops], 0]}
            if scope["type"] == "http" and _listed(scope, b"x-forwarded-proto")[-1:] == ["https"]:
                scope = scope | {"scheme": "https"}
        await self.application(scope, receive, send)


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]


class RequestGate:
    """Queues requests, since Django would give each its own thread and database connection."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.turns = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            await self.application(scope, receive, send)
            return
        async with self.turns:
            await self.application(scope, receive, send)
