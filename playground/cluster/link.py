"""Carries letters between server processes over Redis, in order, and notices when one is lost.

Each process listens on one channel. What it has for another goes out together, in a numbered
envelope. Redis keeps nothing, so a gap in the numbers, or silence, is all that tells of a loss.
"""

import asyncio
import contextlib
import logging
from collections.abc import Collection
from typing import Any, Protocol

import msgspec
from django.conf import settings

from playground.cluster.leases import NODE

_log = logging.getLogger(__name__)

BEAT_SECONDS = 1
SILENT_BEATS = 4
_RETRY_SECONDS = 0.25

Letter = list[Any]


class _Envelope(msgspec.Struct, array_like=True):
    sender: str
    number: int
    letters: list[Letter]


class Recipient(Protocol):
    def peers(self) -> Collection[str]:
        """The nodes whose silence would matter."""

    def take(self, node: str, letter: Letter) -> None: ...

    def cut_off(self, node: str) -> None:
        """Letters from this node may have been lost."""


class Link:
    def __init__(self, recipient: Recipient) -> None:
        self._recipient = recipient
        self._outgoing: dict[str, list[Letter]] = {}
        self._sent: dict[str, int] = {}
        self._received: dict[str, int] = {}
        self._silence: dict[str, int] = {}
        self._has_mail = asyncio.Event()
        self._is_down = False

    def outbox(self, node: str) -> list[Letter]:
        """What is added to it leaves as soon as the running task waits."""
        self._has_mail.set()
        return self._outgoing.setdefault(node, [])

    async def run(self) -> None:
        from redis import RedisError

        while True:
            try:
                await self._stay_connected()
            except* (RedisError, OSError) as errors:
                if not self._is_down:
                    _log.error("Redis is out of reach: %s", errors.exceptions[0])
                self._is_down = True
            for node in self._recipient.peers():
                self._recipient.cut_off(node)
            self._seal()  # These are lost too, which the next numbers will show.
            await asyncio.sleep(_RETRY_SECONDS)

    async def _stay_connected(self) -> None:
        async with contextlib.AsyncExitStack() as stack:
            incoming, outgoing = [await _connect(stack) for _each in range(2)]
            await incoming.send_command("SUBSCRIBE", _channel(NODE))
            async with asyncio.TaskGroup() as group:
                group.create_task(self._read(incoming))
                group.create_task(self._write(outgoing))
                group.create_task(_skip_answers(outgoing))
                group.create_task(self._beat())

    async def _read(self, connection: Any) -> None:
        decode = msgspec.msgpack.Decoder(_Envelope).decode
        while True:
            kind, _channel, data = await connection.read_response()
            if kind == b"message":
                try:
                    self._open(decode(data))
                except Exception:  # One bad envelope must not end every relay for good.
                    _log.exception("Could not read a message from another process")

    def _open(self, envelope: _Envelope) -> None:
        node, self._is_down = envelope.sender, False
        if envelope.number != self._received.get(node, 0) + 1:
            self._recipient.cut_off(node)
        self._received[node], self._silence[node] = envelope.number, 0
        for letter in envelope.letters:
            self._recipient.take(node, letter)

    async def _write(self, connection: Any) -> None:
        while True:
            await self._has_mail.wait()
            for node, data in self._seal():
                await connection.send_command("PUBLISH", _channel(node), data)

    def _seal(self) -> list[tuple[str, bytes]]:
        self._has_mail.clear()
        outgoing, self._outgoing, sealed = self._outgoing, {}, []
        for node, letters in outgoing.items():
            self._sent[node] = number = self._sent.get(node, 0) + 1
            sealed.append((node, msgspec.msgpack.encode(_Envelope(NODE, number, letters))))
        return sealed

    async def _beat(self) -> None:
        """Silence is counted in beats, so that our own pause is not blamed on the others."""
        self._silence.clear()
        while True:
            # An envelope to ourselves shows that both connections work.
            peers = {NODE, *self._recipient.peers()}
            self._silence = {node: self._silence.get(node, 0) + 1 for node in peers}
            for node, beats in self._silence.items():
                self.outbox(node)
                if beats > SILENT_BEATS and node == NODE:
                    raise TimeoutError("it has stopped answering")
                if beats > SILENT_BEATS:
                    self._recipient.cut_off(node)
            await asyncio.sleep(BEAT_SECONDS)


async def _connect(stack: contextlib.AsyncExitStack) -> Any:
    from redis.asyncio import ConnectionPool

    # The beats are the timeout. A client's own would end an idle subscription.
    pool: Any = ConnectionPool.from_url(settings.REDIS_URL, protocol=2, socket_timeout=None)
    connection = pool.make_connection()
    stack.push_async_callback(connection.disconnect, nowait=True)
    async with asyncio.timeout(SILENT_BEATS * BEAT_SECONDS):
        await connection.connect()
    return connection


async def _skip_answers(connection: Any) -> None:
    while True:
        await connection.read_response()


def _channel(node: str) -> str:
    return f"{settings.REDIS_PREFIX}:node:{node}"
