"""What all of the site's sockets share: framing, refusals, pings and tidying up."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, nullcontext
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import msgspec
from channels.consumer import AsyncConsumer
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from infra import lanes, metrics
from infra.database import DatabaseFault, borrowed_connection
from infra.problems import Problem, not_found, unavailable
from infra.rate_limits import TokenBucket
from infra.realtime import capacity
from infra.realtime.feeds import Feed, K, Listener
from infra.storage import note_if_write_refused

logger = logging.getLogger(__name__)

T = TypeVar("T")

LARGEST_FRAME = 4096
FRAME_BURST = 1000
"""More frames than the longest game has moves, so that all that queued up during a stall get in."""
FRAMES_PER_SECOND = 30


class Close(IntEnum):
    RECONNECT = 4000
    UNAUTHENTICATED = 4401
    FORBIDDEN = 4403
    NOT_FOUND = 4404
    TOO_MANY = 4429


_CLOSE_FOR_STATUS = {code - 4000: code for code in Close}


class Message(msgspec.Struct, tag_field="type", tag=str.lower):
    """The base class of frames. A frame's `type` is its class name in lower case."""


class Ping(Message):
    pass


class Pong(Message, omit_defaults=True):
    elapsed_ms: int | None = None
    remaining_ms: int | None = None


class Refused(Message):
    seq: int | None
    code: str
    message: str


class _Numbered(msgspec.Struct):
    seq: int | None = None


encode = msgspec.json.Encoder().encode


class Socket(AsyncConsumer):
    """The base class of all sockets. A subclass fills in `opened` and `heard`.

    A `Problem` from `opened` closes the socket with its reason, and one from `heard` refuses that frame. Put
    whatever must be undone at the end on `self.cleanup`.
    """

    base_send: Callable[[Any], Awaitable[None]]
    sends: ClassVar[dict[str, type[msgspec.Struct]]] = {}
    """The frames that it sends besides `Pong` and `Refused`, by their `type`. They appear at /api/docs/."""
    decoder: ClassVar[msgspec.json.Decoder[Any]] = msgspec.json.Decoder(Ping)

    keeps_games_going: ClassVar[bool] = False
    """Whether it may take the last places in a full process. It must then turn newcomers away itself."""

    async def opened(self) -> None:
        """Runs once the socket is accepted, to check the caller, subscribe and send the first snapshot."""

    async def heard(self, message: Any) -> None:
        """Handles a frame that `decoder` has accepted, unless it is a ping."""

    def pong(self) -> Pong:
        return Pong()

    def admits(self) -> bool:
        """Returns whether to accept the handshake."""
        return True

    @property
    def route(self) -> dict[str, Any]:
        """The named parts of the socket's path."""
        return dict(self.scope["url_route"]["kwargs"])

    @cached_property
    def headers(self) -> dict[str, str]:
        return {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}

    @property
    def cookies(self) -> dict[str, str]:
        return parse_cookie(self.headers.get("cookie", ""))

    def language_request(self) -> HttpRequest:
        """Returns a request with the parts of the handshake from which Django chooses a language."""
        request = HttpRequest()
        request.COOKIES = self.cookies
        request.META = {"HTTP_ACCEPT_LANGUAGE": self.headers.get("accept-language", "")}
        return request

    def speak(self, language: str) -> None:
        """Sets the language of this socket's refusals."""
        self.language = language
        translation.activate(language)

    async def while_opening(self, call: Callable[[], T]) -> T:
        """Runs a read in a thread, in its turn among the sockets that are opening."""
        return await lanes.openings.run(borrowed_connection()(call))

    def follow(self, feed: Feed[K, T], key: K, listener: Listener[T], *, at_once: bool = True) -> None:
        """Gives `listener` the key's snapshots until this socket closes."""

        async def while_open(snapshot: T | None) -> None:
            if not self.closing:
                # The feed's task serves every socket, and itself speaks the site's default language.
                is_default = self.language == settings.LANGUAGE_CODE
                with nullcontext() if is_default else translation.override(self.language):
                    await listener(snapshot)

        feed.subscribe(key, while_open, at_once=at_once)
        self.cleanup.callback(feed.unsubscribe, key, while_open)

    async def push(self, message: Message | bytes) -> None:
        frame = message if isinstance(message, bytes) else encode(message)
        await self.base_send({"type": "websocket.send", "text": frame.decode()})

    async def close(self, code: int = Close.RECONNECT) -> None:
        self.closing = True
        await self.base_send({"type": "websocket.close", "code": int(code)})

    async def close_for(self, problem: Problem) -> None:
        await self.push(Refused(None, problem.code, problem.message))
        await self.close(_CLOSE_FOR_STATUS.get(problem.status, Close.RECONNECT))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop spends a task and a thread hop on each frame, and skips its tidying on errors.
        self.scope, self.base_send, self.closing = scope, send, False
        self.allowance = TokenBucket(FRAME_BURST, FRAMES_PER_SECOND) if settings.RATE_LIMITS else None
        self.speak(translation.get_language_from_request(self.language_request()))
        await receive()
        if not self.admits():
            await self.close(Close.FORBIDDEN)
            return
        await send({"type": "websocket.accept"})
        with ExitStack() as self.cleanup, metrics.SOCKETS.labels(type(self).__name__).track_inprogress():
            try:
                self.cleanup.enter_context(capacity.counting_a_socket())
                if not self.keeps_games_going:
                    capacity.refuse_if_nearly_full()
                await self.opened()
                await self._listen(receive)
            except Problem as problem:
                await self.close_for(problem)
            except DatabaseFault as fault:
                note_if_write_refused(fault)
                await self.close_for(unavailable())
            except Exception:
                logger.exception("A socket failed.")
                await self.close()

    async def _listen(self, receive: Any) -> None:
        while (event := await receive())["type"] != "websocket.disconnect":
            if event["type"] == "server.drain":
                await self.close()
            elif not self.closing:
                await self._answer(event.get("text"))

    async def _answer(self, frame: str | None) -> None:
        try:
            if self.allowance and not self.allowance.take():
                raise Problem(
                    "rate_limited",
                    _("Send at most %(limit)s frames a second.") % {"limit": FRAMES_PER_SECOND},
                )
            message = self._decode(frame)
            await (self.push(self.pong()) if isinstance(message, Ping) else self.heard(message))
        except Problem as problem:
            await self.push(Refused(_seq_of(frame), problem.code, problem.message))

    def _decode(self, frame: str | None) -> Any:
        if frame is None:
            raise Problem("malformed", _("Send JSON in a text frame, not a binary one."))
        if len(frame.encode()) > LARGEST_FRAME:
            raise Problem("malformed", _("A frame may be up to %(limit)s bytes.") % {"limit": LARGEST_FRAME})
        try:
            return self.decoder.decode(frame)
        except RecursionError:
            raise Problem("malformed", _("That frame is nested too deeply.")) from None
        except msgspec.DecodeError as error:
            raise Problem("malformed", _("That frame cannot be read: %(error)s") % {"error": error}) from None


def _seq_of(frame: str | None) -> int | None:
    """Returns the `seq` of a refused frame, if that much of it can be read."""
    try:
        return msgspec.json.decode(frame or "", type=_Numbered).seq
    except (msgspec.DecodeError, RecursionError):
        return None


class NoSuchSocket(Socket):
    async def opened(self) -> None:
        raise not_found("socket")
