"""Daphne, with bounded buffers and a clean stop. Importing this installs Twisted's reactor."""

import asyncio
import socket
import sys
import time
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.tcp import Port

from infra.realtime import capacity
from infra.realtime.sockets import Close
from spiderette_site.server.limits import (
    BACKLOG,
    DRAIN_SECONDS,
    LARGEST_MESSAGE,
    SPARE_FILES,
    STALLED_SECONDS,
    UNSENT_BYTES,
    too_large,
)

UNREAD_FRAMES = 2000
UNREAD_BYTES = 2 * 1024 * 1024

# Autobahn lays out each new socket's options for a log line that nobody reads, which is slow.
autobahn_protocol.pformat = type  # type: ignore[attr-defined, assignment]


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
            # Twisted's buffer costs two more system calls and a turn of the loop. This and the two skipped
            # log lines save over a tenth of the CPU when a crowd makes moves.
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
        # The system hands out the lowest free number, so idle connections get a quarter of the files.
        if self.channel.transport.fileno() > capacity.most_files() // 4:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        if self.received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().process()
            return
        self.setResponseCode(413)
        self.setHeader(b"Content-Type", b"application/json")
        self.write(too_large())
        self.finish()
        self.server.protocol_disconnected(self)


class _Port(Port):
    def __init__(self, listener: socket.socket, factory: Any) -> None:
        host, port, *_ = listener.getsockname()
        super().__init__(port, factory, BACKLOG, host, reactor)
        listener.setblocking(False)
        # With this, Twisted neither binds a socket nor shuts this one down, which its parent may share.
        self._preexistingSocket = listener


def _files_in_use(port: _Port) -> int:
    if sys.platform == "win32":
        return len({*reactor.getReaders(), *reactor.getWriters()})
    # Other systems hand out the lowest free number.
    with port.socket.dup() as copy:
        return int(copy.fileno())


class SiteServer(Server):  # type: ignore[misc]
    draining = False

    def __init__(self, application: Any, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["none"],
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_max_frame_size=LARGEST_MESSAGE,
            websocket_handshake_timeout=20,
            server_name="spiderette",
        )
        # Daphne can only name what to listen on, and would not take a socket of IPv6.
        self.endpoints.clear()
        self.ready_callable = lambda: self._listen(listener)

    def _listen(self, listener: socket.socket) -> None:
        self.ws_factory.protocol = BoundedSocket
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            if _files_in_use(self.port) > capacity.most_files() - SPARE_FILES:
                capacity.log_turning_away()
                return None
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self.port = _Port(listener, self.http_factory)
        self.port.startListening()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Sends a reply, and makes a download wait for a slow reader. Daphne would buffer all of it."""
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            deadline = time.monotonic() + STALLED_SECONDS
            while protocol.channel and _unsent_bytes(protocol.channel.transport) > UNSENT_BYTES:
                if time.monotonic() > deadline:
                    # It holds a place in its lane.
                    protocol.channel.transport.abortConnection()
                await asyncio.sleep(0.05)

    def kill_all_applications(self) -> "Deferred[None]":
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        """Answers what has been received, then tells every socket to reconnect."""
        self.draining = True
        self.port.stopListening()  # type: ignore[no-untyped-call]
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


def run(application: Any, listener: socket.socket) -> None:
    SiteServer(application, listener).run()
