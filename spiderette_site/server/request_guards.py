"""ASGI middleware that runs before Django sees a request."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from django.conf import settings

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]


class AtTheRoot:
    """Keeps a request from saying where the site is. Django would put that in front of every link."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/"):
            # Daphne fills in `root_path` from a header, whoever sent it.
            await self.application(scope | {"root_path": ""}, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            # Joined to a host's name, `.other.example/` would make another host of it.
            refusal = {
                "code": "malformed",
                "message": "A request's target must be a path that starts with /.",
            }
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 400, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps(refusal).encode()})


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
