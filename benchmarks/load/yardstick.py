"""What a stock Channels echo costs just now. The machine's speed varies, so costs are given in echoes."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from websockets.asyncio.client import ClientConnection

from benchmarks.load.client import Client, act_frame
from benchmarks.load.temporary_site import cpu_seconds
from tests.processes import ROOT, eventually, free_port, listening

SOCKETS = 200
FRAMES = 40


@asynccontextmanager
async def yardstick() -> AsyncIterator[Callable[[], Awaitable[float]]]:
    """Gives a function that measures an echo, in ms of CPU."""
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(port), "benchmarks.load.echo:application"]
    with subprocess.Popen(command, cwd=ROOT) as daphne:
        try:
            eventually(lambda: listening(port))
            client = Client([f"http://127.0.0.1:{port}"])

            async def echo_ms() -> float:
                sockets = await asyncio.gather(*(client.socket("echo/", "") for _ in range(SOCKETS)))
                before = cpu_seconds(daphne.pid)
                await asyncio.gather(*map(_send_frames, sockets))
                spent = cpu_seconds(daphne.pid) - before
                await asyncio.gather(*(socket.close() for socket in sockets))
                return 1000 * spent / (SOCKETS * FRAMES)

            yield echo_ms
        finally:
            daphne.terminate()


async def _send_frames(socket: ClientConnection) -> None:
    for seq in range(FRAMES):
        await socket.send(act_frame(seq, "3-5x2"))
        await socket.recv(decode=False)
