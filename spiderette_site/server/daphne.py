"""Daphne, with bounded buffers and a clean stop. Importing this installs Twisted's reactor."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from infra.realtime.sockets import Close

LARGEST_MESSAGE = 256 * 1024
"""Frames between the protocol's limit and this one still get a refusal that says why."""
UNREAD_FRAMES = 2000
UNREAD_BYTES = 2 * 1024 * 1024
UNSENT_BYTES = 1024 * 1024
STALLED_SECONDS = 15
DRAIN_SECONDS = 5


def _unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a client that writes faster than it is answered, or that has stopped reading."""

    unread_bytes = 0

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        waiting = self.application_queue.qsize()
        self.unread_bytes = len(payload) + (self.unread_bytes if waiting else 0)
        if waiting >= UNREAD_FRAMES or self.unread_bytes > UNREAD_BYTES:
            self.serverClose(Close.TOO_MANY)
        elif not self.server.draining:
            super().onMessage(payload, isBinary)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        transport = self.transport
        unsent = _unsent_bytes(transport)
        if unsent > UNSENT_BYTES:
            self.dropConnection(abort=True)
            return
        if not unsent and transport.connected:
            # Twisted's way, through its buffer, costs two more system calls and a turn of the loop.
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        transport.write(data)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        # Autobahn's version first colours a log line that nobody reads.
        self._dataReceived(data)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body; Daphne alone would spool any amount to disk first."""

    received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    def process(self) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self.received <= limit:
            super().process()
            return
        message = f"A request's body may be up to {limit // 1024} kB."
        self.setResponseCode(413)
        self.setHeader(b"Content-Type", b"application/json")
        self.write(json.dumps({"code": "too_large", "message": message}).encode())
        self.finish()
        self.server.protocol_disconnected(self)


class SiteServer(Server):  # type: ignore[misc]
    draining = False
    failure: BaseException | None = None

    def __init__(self, application: Any, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_max_frame_size=LARGEST_MESSAGE,
            websocket_handshake_timeout=20,
            server_name="spiderette",
        )
        self.on_listening = on_listening

    def listen_success(self, port: Any) -> None:
        self.port = port
        self.ws_factory.protocol = BoundedSocket
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self.on_listening(port.getHost().port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """A streamed answer waits for its reader; Daphne alone would buffer all of it."""
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            deadline = time.monotonic() + STALLED_SECONDS
            while protocol.channel and _unsent_bytes(protocol.channel.transport) > UNSENT_BYTES:
                if time.monotonic() > deadline:
                    # It holds one of the few request threads.
                    protocol.channel.transport.abortConnection()
                await asyncio.sleep(0.05)

    def listen_error(self, failure: Any) -> None:
        self.failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def kill_all_applications(self) -> "Deferred[None]":
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        """Answer what has been received, then tell every socket to reconnect."""
        self.draining = True
        self.port.stopListening()
        for protocol in self.connections:
            if isinstance(protocol, BoundedSocket) and hasattr(protocol, "application_queue"):
                protocol.application_queue.put_nowait({"type": "server.drain"})
        deadline = time.monotonic() + DRAIN_SECONDS
        while self._running() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        for task in self._running():
            task.cancel()
        # Lets the last replies leave their buffers.
        await asyncio.sleep(0.05)

    def _running(self) -> "list[asyncio.Future[None]]":
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task is not None and not task.done()]
