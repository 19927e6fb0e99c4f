"""Makes the requests that a browser would: pages with all their files, the API with a cookie, and sockets."""

import asyncio
import random
import re
from typing import Any
from urllib.parse import urljoin

import aiohttp
import msgspec

CONNECTIONS = 6
_IN_PAGE = re.compile(rb"""(?:src|(?:stylesheet|icon|"image)" href|use href)="(/static/[^"#]+)""")
_IN_FILE = re.compile(rb"""(?:from|import)"(\.[^"]+)\"""")
_named_by: dict[str, list[str]] = {}
"""What each static file names. Read once, since the crowd shares the machine with the server."""


class Browser:
    def __init__(self, url: str, token: str = "") -> None:
        self.session = aiohttp.ClientSession(
            url,
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Authorization": f"Bearer {token}"} if token else {"Origin": url},
            auto_decompress=False,
        )
        self.files: set[str] = set()
        self.turned_away = 0
        self.socket: aiohttp.ClientWebSocketResponse

    async def visit(self, path: str, *, with_files: bool = True) -> None:
        async with self.session.get(path, auto_decompress=with_files, raise_for_status=True) as answer:
            page = await answer.read()
        if with_files:
            await self._fetch([name.decode() for name in _IN_PAGE.findall(page) if b".png" not in name])

    async def _fetch(self, paths: list[str]) -> None:
        new = set(paths) - self.files
        self.files |= new
        await asyncio.gather(*map(self._fetch_one, new))

    async def _fetch_one(self, path: str) -> None:
        unread = path not in _named_by
        async with self.session.get(path, auto_decompress=unread, raise_for_status=True) as answer:
            content = await answer.read()
        if unread:
            _named_by[path] = [urljoin(path, name.decode()) for name in _IN_FILE.findall(content)]
        await self._fetch(_named_by[path])

    async def call(self, method: str, path: str, **body: object) -> Any:
        """Waits and tries again when told to, as the pages do."""
        cookies = {each.key: each.value for each in self.session.cookie_jar}
        csrf = {"X-CSRFToken": cookies["csrftoken"]} if "csrftoken" in cookies else {}
        while True:
            async with self.session.request(
                method, f"/api/v1/{path}", json=body or None, headers=csrf, auto_decompress=True
            ) as answer:
                content = await answer.read()
            if answer.status != 503:
                answer.raise_for_status()
                return msgspec.json.decode(content or b"null")
            self.turned_away += 1
            await asyncio.sleep(int(answer.headers["Retry-After"]) * (1 + random.random() / 2))

    async def connect(self, path: str) -> Any:
        """Gives the socket's first frame."""
        self.socket = await self.session.ws_connect(f"/ws/v1/{path}")
        self.frames: asyncio.Queue[str] = asyncio.Queue()
        self.reading = asyncio.create_task(self._read(self.socket, self.frames))
        return await self.receive()

    async def _read(self, socket: aiohttp.ClientWebSocketResponse, frames: asyncio.Queue[str]) -> None:
        """Only a socket that is being read answers the server's pings."""
        async for message in socket:
            frames.put_nowait(message.data)
        frames.put_nowait('{"type": "closed", "seq": null}')

    async def receive(self) -> Any:
        return msgspec.json.decode(await self.frames.get())

    async def act(self, seq: int, action: str) -> Any:
        while True:
            await self.socket.send_json({"type": "act", "seq": seq, "action": action})
            while (frame := await self.receive())["type"] == "state" and frame["seq"] < seq:
                pass
            if frame.get("code") != "unavailable":
                assert (frame["type"], frame["seq"]) == ("state", seq), frame
                return frame
            self.turned_away += 1
            await asyncio.sleep(0.8)
