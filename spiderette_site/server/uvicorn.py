"""Runs the site under Uvicorn, with the same limits as under Daphne."""

import asyncio
import signal
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from infra.realtime import capacity
from spiderette_site.server import limits
from spiderette_site.server.request_guards import Application, send_json

_LARGEST_HEADERS = 16 * 1024
"""The same limit as Daphne has."""


class _Socket(WebSocketsSansIOProtocol):
    """A WebSocket whose sending never waits or fails, since one feed sends to a thousand sockets in turn."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(limits.UNSENT_BYTES)

    def pause_writing(self) -> None:
        self.transport.abort()

    async def send(self, message: Any) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            with suppress(ClientDisconnected):
                await super().send(message)

    def shutdown(self) -> None:
        """Answers what has been received, and then tells the client to reconnect."""
        if self.close_sent:
            super().shutdown()
        else:
            self.queue.put_nowait({"type": "server.drain"})  # type: ignore[arg-type, misc]


class _Connection(HttpToolsProtocol):
    """An HTTP connection that drops a client who stalls, and limits headers. Uvicorn's own does neither."""

    _stalled: asyncio.TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._request_due = self._drop_later()

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > _LARGEST_HEADERS and not self.transport.is_closing():
            self.send_400_response(f"A request's headers may be up to {_LARGEST_HEADERS // 1024} kB.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._request_due.cancel()
        self._request_due = self._drop_later()

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._request_due.cancel()
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self._drop_later()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()

    def _drop_later(self) -> asyncio.TimerHandle:
        return self.loop.call_later(limits.STALLED_SECONDS, self.transport.abort)


def _with_small_bodies(application: Application) -> Application:
    async def bounded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                return message
            await send_json(send, 413, limits.too_large())
            return {"type": "http.disconnect"}

        await application(scope, counted if scope["type"] == "http" else receive, send)

    return bounded


def run(application: Application, listener: socket.socket) -> None:
    config = uvicorn.Config(
        _with_small_bodies(application),
        http=_Connection,
        ws=_Socket,
        ws_max_size=limits.LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        ws_ping_timeout=30,
        backlog=limits.BACKLOG,
        limit_concurrency=capacity.most_files() - limits.SPARE_FILES,
        # Longer than a proxy's or a browser's pause between requests, or the two could cross.
        timeout_keep_alive=65,
        timeout_graceful_shutdown=limits.DRAIN_SECONDS,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
    )
    # Once it has stopped, Uvicorn raises the signal again.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    uvicorn.Server(config).run([listener])
