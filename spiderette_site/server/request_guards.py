"""ASGI middleware that runs before Django sees a request."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from django.conf import settings

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]


def with_guards(application: Application) -> Application:
    """Keeps a request from choosing the site's address, or from forging its client's address or scheme."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/"):
            # Daphne fills in `root_path` from a header, and Django would put it in front of every link.
            await application(_as_proxies_report(scope) | {"root_path": ""}, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            # Joined to a host's name, `.other.example/` would make another host of it.
            message = "A request's target must be a path that starts with /."
            await send_json(send, 400, json.dumps({"code": "malformed", "message": message}).encode())

    return guarded


async def send_json(send: Any, status: int, body: bytes) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _as_proxies_report(scope: dict[str, Any]) -> dict[str, Any]:
    """Returns the scope with the client's address and scheme as the site's own proxies report them."""
    if hops := settings.PROXY_COUNT:
        # Each proxy appends its own peer, so anything further left is the client's claim.
        addresses = _listed(scope, b"x-forwarded-for")
        if len(addresses) >= hops:
            scope = scope | {"client": [addresses[-hops], 0]}
        if scope["type"] == "http" and _listed(scope, b"x-forwarded-proto")[-1:] == ["https"]:
            scope = scope | {"scheme": "https"}
    return scope


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]
