"""A proxy between a browser and a test's server. Unlike Playwright's switch, it cuts off the service worker too."""

import asyncio
from contextlib import suppress

from tests.frontend.game.wire import Wire


class Network(Wire):
    """Stands in for the server in `open_page`."""

    state = "up"
    """Or "down", which refuses everything, or "silent", which answers nothing."""
    lose_answer_to = None
    """The start of a request that reaches the server, after which the network goes down."""

    def lead_to(self, server):
        """Puts another server at this address, as an upgrade does."""
        self._port = server.port
        self.cut()

    async def _connect(self, from_browser, to_browser):
        with suppress(asyncio.CancelledError, OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            self._sockets += [to_browser, to_server]
            await asyncio.gather(self._ask(from_browser, to_server), self._answer(from_server, to_browser))

    async def _ask(self, reader, writer):
        with suppress(OSError):
            while (data := await reader.read(65536)) and self.state != "down":
                if self.lose_answer_to and data.startswith(self.lose_answer_to):
                    self.lose_answer_to, self.state = None, "losing"
                if self.state != "silent":
                    writer.write(data)
        writer.close()

    async def _answer(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.state == "losing":
                    self.state = "down"
                    break
                writer.write(data)
        writer.close()
