"""What every socket of the site does: limit, decode, answer errors, confirm frames."""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Annotated, Any

import msgspec
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from games.core import InputError, Json
from games.core.shapes import ShapeError, read_json
from playground.common.errors import Refusal
from playground.common.guard import Scope, header
from playground.common.languages.choosing import language_for
from playground.common.nesting import check_nesting
from playground.common.rates import RateLimit
from playground.realtime.cache import Session, SessionCache
from playground.realtime.hub import Viewer
from playground.realtime.quotas import admit_socket
from playground.visitors.identity import visitor_in_cookies

_log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 40
_BURST = 200
_CLOSE_AFTER_RATE_ERRORS = 200
_YIELD_AFTER_MESSAGES = 8
_PING = '{"type":"ping"}'  # With it, a page checks that the server still answers.

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Message(msgspec.Struct, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    """What a page sends. Its `type` is the name of its class, in lower case."""


class Ack(Message):
    frame: Count


class Command(Message):
    # Keys are stored, and PostgreSQL's JSON cannot hold a NUL.
    key: Annotated[str, msgspec.Meta(min_length=1, max_length=64, pattern=r"^[^\x00]*$")]
    name: str
    value: Any = None


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses give `decoder`, whose union includes Ack, and `opened` and `handle`.

    Messages are handled one after another. `handle` and `pong` are never cancelled, so a closing
    socket cannot cut a commit in half.
    """

    decoder: msgspec.json.Decoder[Any]
    base_send: Callable[[Json], Awaitable[None]]

    def __init__(self, checks: Sequence[Callable[["Socket"], Awaitable[None]]] = ()) -> None:
        """Each of `checks` runs before `opened`, and may raise Refusal."""
        super().__init__()
        self._checks = checks
        self.is_closed = self._is_handling = self._is_cancelled = False

    async def opened(self) -> None:
        """An InputError from here is sent to the page, and closes the socket."""
        raise NotImplementedError

    async def handle(self, message: Any) -> None:
        """An InputError from here is sent to the page as the message's answer."""
        raise NotImplementedError

    async def pong(self, token: str) -> None:
        """The browser has answered `viewer.ping(token)`. It may have changed the token."""

    def has_seat(self, visitor: str, key: str) -> bool:
        """A player gets in however many watch. This runs on the database thread."""
        return False

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        # Unlike `disconnect`, this also runs when Daphne cancels a handler that is still waiting.
        async with contextlib.AsyncExitStack() as self._cleanup:
            reading = asyncio.create_task(self._read(receive))
            try:
                await asyncio.shield(reading)
            except asyncio.CancelledError:
                self._is_cancelled = True
                if not self._is_handling:
                    reading.cancel()
                    await asyncio.wait([reading])
                raise

    async def _read(self, receive: Callable[[], Awaitable[Json]]) -> None:
        """Channels' own loop would start a task and visit a thread for each message."""
        with contextlib.suppress(StopConsumer):
            for count in itertools.count(1):
                event = await receive()
                self._is_handling = event["type"] in ("websocket.receive", "websocket.pong")
                await getattr(self, event["type"].replace(".", "_"))(event)
                self._is_handling = False
                if self._is_cancelled:
                    return
                if count % _YIELD_AFTER_MESSAGES == 0:
                    await asyncio.sleep(0)  # A flood of messages must not keep the event loop.

    async def hold(self, cache: SessionCache[Session], key: str) -> Session:
        """Load a game, show or room, and keep it until this socket closes. Raises Refusal."""
        visitor, fullness = self.viewer.visitor, cache.fullness(key)
        self.viewer.share = await admit_socket(self._cleanup, visitor, key, fullness, self.has_seat)
        session = await cache.acquire(key)
        self._cleanup.callback(cache.release, key)
        return session

    def on_close(self, work: Callable[[Viewer], Awaitable[None]]) -> None:
        self._cleanup.push_async_callback(work, self.viewer)

    async def websocket_pong(self, event: Json) -> None:
        await self.pong(event["token"])

    async def connect(self) -> None:
        cookie = header(self.scope, "cookie")
        # Only the viewer gets the language: tasks that start here may come to serve others.
        language = language_for(cookie, header(self.scope, "accept-language"))
        self.viewer = Viewer(visitor_in_cookies(cookie), self._send_text, language, self._send_ping)
        self._rate = RateLimit(MESSAGES_PER_SECOND, _BURST)
        self._rate_errors = 0
        self._background: asyncio.Task[Any] | None = None
        await self.accept()
        if not await self._answering_errors(self._check_and_open()):
            await self.close()

    def _send_text(self, text: str) -> Awaitable[None]:
        return self.base_send({"type": "websocket.send", "text": text})

    def _send_ping(self, token: str) -> Awaitable[None]:
        return self.base_send({"type": "websocket.ping", "token": token})

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self.is_closed = True
        await super().close(code, reason)
        self.base_send = _discard  # Its game goes on sending until the browser has answered.

    async def turn_away(self, refusal: Refusal) -> None:
        """Tell the page why, and close the socket."""
        await self.refuse(refusal)
        await self.close()

    async def _check_and_open(self) -> None:
        for check in self._checks:
            await check(self)
        await self.opened()

    async def disconnect(self, code: int) -> None:
        if self._background:
            self._background.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:
            return
        allowed = self._rate.allow()
        self._rate_errors = max(0, self._rate_errors + (-1 if allowed else 1))
        if self._rate_errors > _CLOSE_AFTER_RATE_ERRORS:
            await self.close()
            return
        if text_data == _PING:
            if allowed:
                await self.viewer.tell({"type": "pong"})
            return
        try:
            message = self._decode(text_data)
        except Refusal as refusal:
            await self.refuse(refusal)
            return
        if not allowed:
            await self.refuse(Refusal("rate"), message)
        elif isinstance(message, Ack):
            await self.viewer.confirm(message.frame)
        else:
            await self._answering_errors(self.handle(message), message)

    def in_background(self, work: Coroutine[Any, Any, None], message: Message) -> None:
        """Run slow work, such as a hint, beside other messages. Newer work replaces older."""
        if self._background:
            self._background.cancel()
        self._background = asyncio.create_task(self._answering_errors(work, message))
        self._background.add_done_callback(lambda _task: work.close())

    async def report_preparing(self, done: int, total: int) -> None:
        await self.viewer.tell({"type": "preparing", "done": done, "total": total})

    async def refuse(self, error: InputError, message: Message | None = None) -> None:
        echo = {name: getattr(message, name) for name in ("key", "seq") if hasattr(message, name)}
        await self.viewer.refuse(error, **echo)

    async def _answering_errors(
        self, work: Awaitable[None], message: Message | None = None
    ) -> bool:
        """Await `work` and say whether it succeeded. Otherwise the page is told the error."""
        try:
            await work
        except InputError as error:
            await self.refuse(error, message)
        except DatabaseError as error:
            _log.error("The database failed a socket: %s", " ".join(str(error).split()))
            await self.refuse(Refusal("storage"), message)
        except Exception:
            _log.exception("Could not handle %r", message)
            await self.refuse(Refusal("internal"), message)
        else:
            return True
        return False

    def _decode(self, text: str | None) -> Message:
        if text is None:
            raise Refusal("malformed", "Messages are JSON text, not binary.")
        if len(text.encode()) > MAX_MESSAGE_BYTES:
            raise Refusal("oversized")
        check_nesting(text)
        try:
            message: Message = read_json(text, self.decoder.type)
        except ShapeError as error:
            raise Refusal("malformed", "That message is malformed: %s", error) from None
        return message


async def _discard(event: object) -> None:
    pass


async def refuse_socket(scope: Scope, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})
