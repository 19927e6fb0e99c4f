"""A proxy in front of a test's server. Unlike Playwright's switch, it cuts off the service worker too."""

import asyncio
from contextlib import suppress

from tests.frontend.game.wire import Wire


class Network(Wire):
    """Stands in for the server in `open_page`."""

    state = "up"
    """Or "down", which refuses everything, or "silent", which answers nothing."""
    lose_answer_to = None
    """A path. The network goes down once the server has accepted a request for it."""
    received = 0
    """How many bytes the browser has been sent, with headers."""

    def lead_to(self, server):
        """Puts another server at this address, as an upgrade does."""
        self._port = server.port
        self.cut()

    async def _connect(self, from_browser, to_browser):
        asked = []
        with suppress(asyncio.CancelledError, OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            self._sockets += [to_browser, to_server]
            await asyncio.gather(
                self._ask(from_browser, to_server, asked), self._answer(from_server, to_browser, asked)
            )

    async def _ask(self, reader, writer, asked):
        with suppress(OSError):
            while (data := await reader.read(65536)) and self.state != "down":
                if data.startswith((b"GET ", b"POST ")):
                    asked[:] = data.split()[1:2]
                if self.state != "silent":
                    writer.write(data)
        writer.close()

    async def _answer(self, reader, writer, asked):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.lose_answer_to in asked and data.startswith(b"HTTP/1.1 200"):
                    self.lose_answer_to, self.state = None, "down"
                    break
                self.received += len(data)
                writer.write(data)
        writer.close()
