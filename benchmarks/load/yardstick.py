"""Measures what stock Django and Channels cost just now. Our costs are given as multiples of that."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from websockets.asyncio.client import ClientConnection

from benchmarks.load.browser import Browser
from benchmarks.load.client import Client, act_frame
from benchmarks.load.temporary_site import cpu_seconds
from tests.processes import ROOT, eventually, free_port, listening

SOCKETS = 200
FRAMES = 40
BROWSERS = 300


class Yardstick:
    def __init__(self, url: str, pid: int) -> None:
        self.url, self.pid = url, pid

    async def echo_ms(self) -> float:
        """Returns the CPU time that one echoed frame takes."""
        client = Client([self.url])
        sockets = await asyncio.gather(*(client.socket("echo/", "") for _ in range(SOCKETS)))
        before = cpu_seconds(self.pid)
        await asyncio.gather(*map(_send_frames, sockets))
        spent = cpu_seconds(self.pid) - before
        await asyncio.gather(*(socket.close() for socket in sockets))
        return 1000 * spent / (SOCKETS * FRAMES)

    async def arrival_ms(self, requests: int) -> float:
        """Returns the CPU time for a new browser that makes so many empty requests, then opens a socket."""

        async def arrive(browser: Browser) -> None:
            for _ in range(requests):
                await browser.visit("/", with_files=False)
            await browser.session.ws_connect("/")

        crowd = [Browser(self.url) for _ in range(BROWSERS)]
        before = cpu_seconds(self.pid)
        await asyncio.gather(*map(arrive, crowd))
        spent = cpu_seconds(self.pid) - before
        await asyncio.gather(*(browser.session.close() for browser in crowd))
        return 1000 * spent / BROWSERS


@asynccontextmanager
async def yardstick() -> AsyncIterator[Yardstick]:
    """Runs the stock site under plain Daphne."""
    port, application = free_port(), "benchmarks.load.stock_site:application"
    command = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(port), application]
    with subprocess.Popen(command, cwd=ROOT) as daphne:
        try:
            eventually(lambda: listening(port))
            yield Yardstick(f"http://127.0.0.1:{port}", daphne.pid)
        finally:
            daphne.terminate()


async def _send_frames(socket: ClientConnection) -> None:
    for seq in range(FRAMES):
        await socket.send(act_frame(seq, "3-5x2"))
        await socket.recv(decode=False)
