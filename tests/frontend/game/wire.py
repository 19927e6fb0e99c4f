"""The network between a browser and a test's server, to be slowed, held or cut."""

import asyncio
import threading
import time
from contextlib import suppress


class Wire:
    """Stands in for the server in `open_page`. Only WebSocket traffic is interfered with."""

    def __init__(self, server, delay=0.0):
        self.delay = delay
        """Seconds added in each direction."""
        self.held = set()
        """The directions, "up" and "down", in which nothing passes for now."""
        self._port, self._sockets = server.port, []
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)], daemon=True)
        self._thread.start()
        ready.wait()

    def cut(self):
        """Breaks every WebSocket, losing what was held, and lets new ones through."""

        async def break_all():
            for writer in self._sockets:
                writer.transport.abort()
            self.held.clear()

        asyncio.run_coroutine_threadsafe(break_all(), self._loop).result()

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self, ready):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        ready.set()
        await self._closing.wait()
        listener.close()

    async def _connect(self, from_browser, to_browser):
        with suppress(asyncio.CancelledError, OSError):
            opening = await from_browser.read(65536)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            to_server.write(opening)
            is_socket = opening.startswith(b"GET /ws/")
            if is_socket:
                self._sockets += [to_browser, to_server]
            await asyncio.gather(
                self._carry(from_browser, to_server, is_socket and "up"),
                self._carry(from_server, to_browser, is_socket and "down"),
            )

    async def _carry(self, reader, writer, direction):
        queue = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(65536):
                    queue.put_nowait((time.monotonic() + (self.delay if direction else 0), data))
            queue.put_nowait(None)

        taking = asyncio.create_task(take())
        try:
            while parcel := await queue.get():
                while time.monotonic() < parcel[0] or direction in self.held:
                    await asyncio.sleep(0.005)
                if writer.is_closing():
                    break
                writer.write(parcel[1])
        finally:
            taking.cancel()
            writer.close()
