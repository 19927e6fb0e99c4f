"""An HTTP and socket client, kept lean since it shares the machine with the server that it measures."""

import asyncio
import random
import statistics
from collections.abc import Sequence
from typing import Any

import httpx
import msgspec
from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

LINK_FAULTS = (OSError, WebSocketException)


class Frame(msgspec.Struct):
    """The parts of a game socket's frames that a simulated player reads."""

    type: str
    seq: int | None = None
    status: str = ""
    code: str = ""


read_frame = msgspec.json.Decoder(Frame).decode


def act_frame(seq: int, action: str) -> str:
    return f'{{"type":"act","seq":{seq},"action":"{action}"}}'


def spread(seconds: list[float]) -> str:
    marks = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"median {1000 * marks[49]:.0f}, p99 {1000 * marks[98]:.0f}, worst {1000 * max(seconds):.0f}"


class Client:
    """Reaches a site through any of its servers, as a proxy without sticky routing would."""

    def __init__(self, urls: Sequence[str], seed: int = 0) -> None:
        self.urls, self.rng = urls, random.Random(seed)
        self.http = httpx.AsyncClient(timeout=30, trust_env=False)
        self.turns = asyncio.Semaphore(8)

    async def call(self, method: str, path: str, token: str, done_already: str = "", **body: Any) -> Any:
        """Tries again up to 120 times while the site is down or says to.

        `done_already` is the refusal that a request gets if only the answer to an earlier try was lost.
        """
        failure: object = None
        for _ in range(120):
            url = f"{self.rng.choice(self.urls)}/api/v1/{path}"
            try:
                async with self.turns:
                    answer = await self.http.request(method, url, json=body or None, headers=_bearer(token))
                if failure and answer.status_code == 409 and answer.json()["code"] == done_already:
                    return None
                if answer.status_code != 503:
                    return answer.raise_for_status().json()
                failure, pause = answer.text, float(answer.headers.get("Retry-After", 0.5))
            except httpx.TransportError as error:
                failure, pause = error, 0.5
            await asyncio.sleep(pause)
        raise TimeoutError(f"{method} {path}: {failure}")

    async def socket(self, path: str, token: str) -> ClientConnection:
        return await connect(
            f"{self.rng.choice(self.urls).replace('http', 'ws', 1)}/ws/v1/{path}",
            additional_headers=_bearer(token),
            compression=None,
            ping_interval=None,
            open_timeout=30,
            close_timeout=1,
            max_queue=None,
            proxy=None,
        )


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
