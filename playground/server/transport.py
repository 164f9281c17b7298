"""Runs Daphne's protocols, which are written for Twisted, on asyncio's connections.

Twisted's own connections ask the system for room before each write, which takes several system
calls for each frame. asyncio's just write, and buffer what did not fit.
"""

# mypy: allow-untyped-calls

import asyncio
import socket
from collections.abc import Callable, Iterable
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IConsumer, IPushProducer, ITransport
from twisted.internet.protocol import connectionDone
from zope.interface import implementer

# All connections share it, since what is read is copied out before the next read.
_READ_BUFFER = memoryview(bytearray(1 << 16))


@implementer(ITransport, IConsumer, IPushProducer)
class Connection(asyncio.BufferedProtocol):
    """A protocol to asyncio, and a transport to the Twisted protocol in `protocol`.

    Daphne replaces `protocol` when a request turns into a WebSocket.
    """

    _transport: asyncio.Transport

    def __init__(
        self, protocol: Any, peer: tuple[Any, ...], on_closed: Callable[["Connection"], None]
    ) -> None:
        self.protocol, self._on_closed = protocol, on_closed
        self._peer = _twisted_address(peer)
        self._producer: Any = None
        self._loop = asyncio.get_running_loop()
        self._unsent: list[bytes] = []

    async def start(self, accepted: socket.socket) -> None:
        try:
            self._host = _twisted_address(accepted.getsockname())
            # A small frame must not wait for the TCP acknowledgement of the one before.
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(lambda: self, accepted)
        except OSError:  # The peer has gone already.
            accepted.close()
            self._on_closed(self)

    # What asyncio calls

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self.protocol.makeConnection(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        self.protocol.dataReceived(bytes(_READ_BUFFER[:nbytes]))

    def eof_received(self) -> None:
        self.abortConnection()  # Closing would wait for a peer that may never read again.

    def pause_writing(self) -> None:
        if self._producer:
            self._producer.pauseProducing()

    def resume_writing(self) -> None:
        if self._producer:
            self._producer.resumeProducing()

    def connection_lost(self, error: Exception | None) -> None:
        protocol, self.protocol, self._producer = self.protocol, None, None
        self._on_closed(self)
        protocol.connectionLost(connectionDone)

    # What Twisted's protocols call

    @property
    def disconnecting(self) -> bool:
        return self._transport.is_closing()

    def write(self, data: bytes) -> None:
        """What one turn of the event loop writes goes out together, after that turn's work."""
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent.append(data)

    def _flush(self) -> None:
        if self._unsent and not self._transport.is_closing():
            self._transport.write(b"".join(self._unsent))
        self._unsent.clear()

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        self._flush()
        self._transport.close()

    def abortConnection(self) -> None:
        self._flush()
        self._transport.abort()

    def getPeer(self) -> IPv4Address | IPv6Address:
        return self._peer

    def getHost(self) -> IPv4Address | IPv6Address:
        return self._host

    def registerProducer(self, producer: Any, streaming: bool) -> None:
        self._producer = producer

    def unregisterProducer(self) -> None:
        self._producer = None

    def pauseProducing(self) -> None:
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def resumeProducing(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def stopProducing(self) -> None:
        self.loseConnection()


def _twisted_address(address: tuple[Any, ...]) -> IPv4Address | IPv6Address:
    host, port = address[:2]
    return (IPv6Address if ":" in host else IPv4Address)("TCP", host, port)
