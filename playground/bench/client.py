"""A visitor that sends what a browser would: cookies, forms, sockets and confirmations."""

import asyncio
import contextlib
import http.cookiejar
import itertools
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Coroutine
from typing import Any, Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from games.core import Json

PATIENCE_SECONDS = 120
# As in static/live/connection.js.
_ACK_SECONDS, _ACK_FRAMES = 0.5, 24

_keys = itertools.count()


class Visitor:
    def __init__(self, url: str) -> None:
        self.url, self._cookies = url, http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self._cookies)
        )

    @property
    def cookie(self) -> str:
        return "; ".join(f"{each.name}={each.value}" for each in self._cookies)

    async def get(self, path: str, data: bytes | None = None) -> tuple[str, str]:
        """The path at which it ended up, and the text there."""
        return await asyncio.to_thread(self._fetch, self.url + path, data, PATIENCE_SECONDS)

    def _fetch(self, url: str, data: bytes | None, seconds: float) -> tuple[str, str]:
        with self._opener.open(url, data, seconds) as answer:
            return urllib.parse.urlsplit(answer.url).path, answer.read().decode()

    async def submit(self, path: str, fields: Json) -> tuple[str, str]:
        await self.get(path)
        return await self.post(path, fields)

    async def post(self, path: str, fields: Json) -> tuple[str, str]:
        """For a visitor who has seen a form before."""
        token = next(each.value for each in self._cookies if each.name == "csrftoken")
        form = urllib.parse.urlencode({"csrfmiddlewaretoken": token, **fields}, doseq=True)
        return await self.get(path, form.encode())

    async def connect(self, path: str) -> ClientConnection:
        return await connect(
            self.url.replace("http", "ws", 1) + path,
            origin=Origin(self.url),
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            max_size=None,
            open_timeout=PATIENCE_SECONDS,
        )


class Tab:
    """One socket. `frame` is its latest frame, and `on_frame` hears of each."""

    def __init__(self, connection: ClientConnection) -> None:
        self.frame: Json = {}
        self.on_frame: Callable[[Json], Coroutine[Any, Any, None]] | None = None
        self._connection, self._heard = connection, asyncio.Event()
        self._done: set[str] = set()
        self._error: Json | None = None
        self._acknowledged = (0, time.monotonic())
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, visitor: Visitor, path: str) -> Self:
        tab = cls(await visitor.connect(path))
        await tab.until(bool)
        return tab

    async def close(self) -> None:
        self.on_frame = None
        await self._connection.close()
        await self._reader

    async def send(self, **message: Any) -> None:
        await self._connection.send(msgspec.json.encode(message), text=True)

    async def command(self, name: str, value: Any = None) -> None:
        key = f"key-{next(_keys)}"
        await self.send(type="command", key=key, name=name, value=value)
        await self.until(lambda _frame: key in self._done)

    async def until(self, condition: Callable[[Json], Any]) -> Json:
        """The latest frame, once it meets the condition. A refusal spoils the benchmark."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (self._error or condition(self.frame)):
                self._heard.clear()
                await self._heard.wait()
        if self._error:
            raise RuntimeError(f"The server has refused: {self._error}")
        return self.frame

    async def _read(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                await self._hear(msgspec.json.decode(await self._connection.recv(decode=False)))
                self._heard.set()

    async def _hear(self, message: Json) -> None:
        if message["type"] == "done":
            self._done.add(message["key"])
        elif message["type"] == "error":
            self._error = message
        elif message["type"] == "frame":
            self.frame = self.frame | message if message.get("partial") else message
            number, (last, then) = message["frame"], self._acknowledged
            if number - last >= _ACK_FRAMES or time.monotonic() - then >= _ACK_SECONDS:
                self._acknowledged = (number, time.monotonic())
                await self.send(type="ack", frame=number)
            if self.on_frame:
                await self.on_frame(self.frame)
