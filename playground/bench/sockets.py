"""A socket that does what a page's does: confirm, ping, reconnect, repeat what went unanswered."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import msgspec

from games.core import Json
from playground.bench.websocket import WebSocketClient

# As in static/live/connection.js and static/common/socket.js.
_ACK_SECONDS, _ACK_FRAMES = 0.5, 24
_QUIET_SECONDS, _ANSWER_SECONDS, _OPENING_SECONDS, _PREPARING_SECONDS = 5, 6, 12, 90
_PASSING_CODES = ("busy", "storage", "internal", "rate", "superseded")
RETRY_SECONDS = 0.5
PATIENCE_SECONDS = 120


class Refused(Exception):
    """Its argument is the server's code."""


class Head(msgspec.Struct):
    """The fields that are read of every message. The rest is decoded when it is asked for."""

    type: str
    frame: int = 0
    partial: bool = False
    seq: int | None = None
    key: str | None = None
    code: str = ""
    epoch: int | None = None
    phase: str | None = None


_read_head = msgspec.json.Decoder(Head).decode


class Network:
    """What all browsers of one benchmark share: the site's port, and counts of their troubles.

    `requests` says since when each open turn or command has waited.
    """

    def __init__(self, port: int, host_key: str = "") -> None:
        self.port, self.host_key = port, host_key
        self.sockets: set[PageSocket] = set()
        self.requests: dict[tuple[PageSocket, str | int], float] = {}
        self.refusals: Counter[str] = Counter()
        self.reconnections = self.repeats = 0

    def troubles(self) -> Json:
        return {
            "reconnections": self.reconnections,
            "repeats": self.repeats,
            "refusals": dict(self.refusals),
        }

    def close(self) -> None:
        for socket in tuple(self.sockets):
            socket.close()


class PageSocket:
    """`openings` counts the sockets that got as far as a frame. `refusal` is the latest code."""

    def __init__(self, network: Network, path: str, cookie: str) -> None:
        self.path, self.is_open, self.openings = path, False, 0
        self.refusal = ""
        self.on_frame: Callable[[Head], None] | None = None
        self._network, self._cookie = network, cookie
        self._loop, self._heard = asyncio.get_running_loop(), asyncio.Event()
        self._whole, self._changes, self._seq = b"{}", b"{}", 0
        self._decoded: Json | None = None
        self._answers: dict[str | int | None, str] = {}
        self._number = self._unconfirmed = 0
        self._ack_timer: asyncio.TimerHandle | None = None
        network.sockets.add(self)
        self._connect()

    @property
    def frame(self) -> Json:
        if self._decoded is None:
            self._decoded = msgspec.json.decode(self._whole) | msgspec.json.decode(self._changes)
        return self._decoded

    async def until(self, condition: Callable[[Json], Any]) -> Json:
        await self._wait(lambda: self.openings and condition(self.frame))
        return self.frame

    def tell(self, **message: Any) -> None:
        """Send a message that is never repeated."""
        if self.is_open:
            self.client.send(msgspec.json.encode(message))

    async def act(self, seq: int, action: str) -> bool:
        """Whether a frame has acknowledged the turn. The game may end without it."""

        def has_moved_on() -> bool:
            return self._seq != seq or self.frame["status"] == "finished"

        message = {"type": "act", "seq": seq, "action": action}
        code = await self._request(message, seq, has_moved_on)
        if code not in (None, "stale", "repeated", "finished"):
            raise Refused(code)
        await self._wait(has_moved_on)
        return self._seq > seq

    async def command(self, name: str, value: Any = None) -> None:
        """Returns once it is committed. Raises Refused."""
        key = secrets.token_hex(12)
        message = {"type": "command", "key": key, "name": name, "value": value}
        code = await self._request(message, key, lambda: self not in self._network.sockets)
        if code not in ("", "repeated"):
            raise Refused(code or "the page was closed")

    def close(self) -> None:
        self._network.sockets.discard(self)
        self.is_open = False
        self._timer.cancel()
        self.client.close()
        self._heard.set()

    async def _request(
        self, message: Json, name: str | int, is_moot: Callable[[], bool]
    ) -> str | None:
        """Gives the code of a lasting refusal, "" if it is done, and None if it has become moot."""
        self._network.requests[self, name] = time.monotonic()
        try:
            while True:
                await self._wait(lambda: self.is_open or is_moot())
                if is_moot():
                    return None
                if (code := await self._ask(message, name, is_moot)) in _PASSING_CODES:
                    await asyncio.sleep(RETRY_SECONDS)
                elif code is not None:
                    return code
                self._network.repeats += not is_moot()
        finally:
            del self._network.requests[self, name]

    async def _ask(self, message: Json, name: str | int, is_moot: Callable[[], bool]) -> str | None:
        self._answers.pop(name, None)
        self.tell(**message)
        self._expect(_ANSWER_SECONDS)
        client = self.client
        await self._wait(
            lambda: (
                name in self._answers or is_moot() or not self.is_open or self.client is not client
            )
        )
        return self._answers.pop(name, None)

    async def _wait(self, condition: Callable[[], Any]) -> None:
        while not condition():
            self._heard.clear()
            await self._heard.wait()

    def _connect(self) -> None:
        port = self._network.port
        self.client = WebSocketClient(port, self.path, self._cookie, self._hear, self._lose)
        self._opening = self._loop.create_task(self.client.open())
        self._heard_at = self._loop.time()
        self._deadline: float | None = self._heard_at + _OPENING_SECONDS
        self._timer = self._loop.call_later(_QUIET_SECONDS, self._check_silence)

    def _lose(self) -> None:
        self._network.reconnections += 1
        self.is_open = False
        self.client.abandon()
        self._timer.cancel()
        self._timer = self._loop.call_later(RETRY_SECONDS, self._connect)
        self._heard.set()

    def _expect(self, seconds: float) -> None:
        self._deadline = self._deadline or self._loop.time() + seconds

    def _check_silence(self) -> None:
        now = self._loop.time()
        if self._deadline and now >= self._deadline:
            self._lose()
            return
        if not self._deadline and now >= self._heard_at + _QUIET_SECONDS:
            self.tell(type="ping")
            self._expect(_ANSWER_SECONDS)
        due = min(self._deadline or self._heard_at + _QUIET_SECONDS, now + _QUIET_SECONDS)
        self._timer = self._loop.call_at(due, self._check_silence)

    def _hear(self, message: bytes) -> None:
        head = _read_head(message)
        self._heard_at, self._deadline = self._loop.time(), None
        if head.type == "frame":
            self._take_frame(head, message)
        elif head.type in ("done", "error"):
            self._answers[head.key or head.seq] = head.code
            if head.code:
                self.refusal = head.code
                self._network.refusals[head.code] += 1
        elif head.type == "preparing":
            self._expect(_PREPARING_SECONDS)
        self._heard.set()

    def _take_frame(self, head: Head, message: bytes) -> None:
        self._whole, self._changes = (self._whole, message) if head.partial else (message, b"{}")
        self._decoded, self._number, self._seq = None, head.frame, head.seq or 0
        self.openings += not self.is_open
        self.is_open = True
        self._unconfirmed += 1
        if self._unconfirmed == 1:
            self._ack_timer = self._loop.call_later(_ACK_SECONDS, self._confirm)
        elif self._unconfirmed >= _ACK_FRAMES:
            self._confirm()
        if self.on_frame:
            self.on_frame(head)

    def _confirm(self) -> None:
        if self._ack_timer:
            self._ack_timer.cancel()
        self._unconfirmed = 0
        self.tell(type="ack", frame=self._number)
