"""Runs each request in its lane, in one visit to a thread. Django's own handler makes three."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from typing import IO, Any, TypeAlias

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from infra import lanes
from infra.database import borrowed_connection

Runner: TypeAlias = Callable[..., Awaitable[Any]]

_SLOW_WRITES = {
    lanes.PASSWORDS: r"""
        /api/v1/(accounts|tokens|me|me/(password|handle|bot))/
        | /accounts/(login|signup|handle|email|bot|delete|password/.+)/ | /admin/login/""",
}
_SLOW = {
    lanes.EXPORTS: r"/api/v1/me/export/\w+/ | /history/export\.\w+ | /(clubs|tournaments)/.+\.(csv|xlsx)",
    lanes.REVIEWS: r"(/api/v1)?/games/\w+/(review|review/rivals|assist)/",
    lanes.CHARTS: r"(/api/v1)?/players/.+ | /api/v1/leaderboards/daily/.+/me/",
}
_REFUSALS = lanes.Lane("refusals", 0)
"""Nor may a flood of refusals fill the queue of requests."""


def lane_for(method: str, path: str) -> lanes.Lane | None:
    routes = _SLOW if method in ("GET", "HEAD") else _SLOW | _SLOW_WRITES
    return next((lane for lane, pattern in routes.items() if re.fullmatch(pattern, path, re.VERBOSE)), None)


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            raise ValueError(f"This handles HTTP, not {scope['type']}.")
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            if lane := lane_for(scope["method"], scope["path"]):
                with lane.place() as placed:
                    run = (lane if placed else _REFUSALS).run
                    await self._answer(scope | {"lane_is_full": not placed}, body, receive, send, run)
            else:
                await self._answer(scope, body, receive, send, _runner_for(scope))

    async def _answer(
        self, scope: dict[str, Any], body: IO[bytes], receive: Any, send: Any, run: Runner
    ) -> None:
        response = await run(self._respond, scope, body)
        if not isinstance(response, StreamingHttpResponse):
            await self.send_response(response, send)
            return
        response.streaming_content = _in_turns(iter(response), run)
        # A download goes at its reader's pace, holding no thread meanwhile, and stops if they leave.
        tasks = [asyncio.create_task(self.send_response(response, send)), asyncio.create_task(receive())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            return refusal or self.get_response(request)  # type: ignore[arg-type]
        finally:
            signals.request_finished.send(sender=type(self))


def _runner_for(scope: dict[str, Any]) -> Runner:
    if scope["path"] == "/healthz":
        # A busy server is still alive.
        return asyncio.to_thread
    # In a rush, those who are in go first. Strangers then get in one after another, not all of them late.
    cookie = settings.SESSION_COOKIE_NAME.encode()
    is_in = any(name == b"authorization" or cookie in value for name, value in scope["headers"])
    return partial(lanes.requests.run, last=not (is_in or scope["path"] == "/readyz"))


async def _in_turns(chunks: Iterator[bytes], run: Runner) -> AsyncIterator[bytes]:
    while (chunk := await run(borrowed_connection()(next), chunks, None)) is not None:
        yield chunk
