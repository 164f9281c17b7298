"""Runs Daphne with our limits."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # First: it installs the reactor that the rest must share.

# isort: split
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games.core import InputError
from playground.live.rates import RateLimit
from playground.site.guard import Application

_MAX_WAITING_MESSAGES = 2500


def check_port(address: str, port: int) -> None:
    """Raise InputError, with advice, unless we can listen there."""
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        if os.name != "nt":  # Windows would let this share a port that is in use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise InputError(
                    f"port {port} is in use, perhaps by another Playground; "
                    f"stop that program or try --port {port % 65535 + 1}"
                ) from None
            raise InputError(f"cannot listen on {address} port {port}: {error.strerror}") from None


def run_server(
    application: Application, address: str, port: int, ready: Callable[[], None]
) -> None:
    def listening() -> None:
        _bound_requests(server.http_factory)
        server.ws_factory.protocol = _BoundedSocket
        ready()

    # While agents run Python on other threads, each database call of a player's turn would
    # wait the default 5 ms to get the interpreter back.
    sys.setswitchinterval(0.0005)
    # A collection every 700 objects would find most of a frame still in use.
    gc.set_threshold(10_000, 5, 5)
    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=address, port=port),
        # A vanished phone stops counting as present after about 25 seconds.
        ping_interval=10,
        ping_timeout=15,
        # A socket may have to wait until a dead process's lease has run out.
        websocket_connect_timeout=15,
        websocket_handshake_timeout=15,
        websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
        websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
        ready_callable=listening,
    )
    server.run()
    if server.abort_start:
        raise InputError(f"cannot listen on {address} port {port}")


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        # Small frames must not wait for the previous one's TCP acknowledgement.
        self.channel.transport.setTcpNoDelay(True)
        super().gotLength(length)
        self._refuse_beyond_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._refuse_beyond_limit(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self._refused:
            super().requestReceived(*request_line)

    def _refuse_beyond_limit(self, size: int) -> None:
        if not self._refused and size > self._limit():
            self._refused = True
            reason = f"That is too large: this page takes at most {self._limit() // 10**6} MB."
            self.channel.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\n"
                + f"Content-Length: {len(reason)}\r\n\r\n{reason}".encode()
            )
            self.channel.loseConnection()

    def _limit(self) -> int:
        # A request is told its own path only after its body.
        path = self.channel._path.decode("latin-1")
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + settings.FILE_ALLOWANCES.get(path, 0))


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Twisted reads a thousand messages for each that a consumer gets to refuse.

    So a flood would take the whole event loop long before the consumer's limit closed it.
    """

    _has_fallen_behind = False

    def onOpen(self) -> None:
        self._pings = RateLimit(per_second=10, burst=100)
        super().onOpen()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if self.application_queue.qsize() < _MAX_WAITING_MESSAGES:
            super().onMessage(payload, is_binary)
        else:
            self.dropConnection(abort=True)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # A consumer hears of a closed socket only later, and sending would raise meanwhile.
        if self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Twisted would first ask whether it may write, which costs more than the writing."""
        if self.transport.connected and not self._has_fallen_behind:
            written = self.transport.writeSomeData(data)
            if written == len(data):
                return
            data = data[written:] if isinstance(written, int) else data
        # From now on Twisted may hold bytes, which later ones must not overtake.
        self._has_fallen_behind = True
        super().sendData(data, sync, chopsize)

    def onPing(self, payload: bytes) -> None:
        if self._pings.allow():
            super().onPing(payload)
        else:
            self.dropConnection(abort=True)


def _bound_requests(factory: Any) -> None:
    build_protocol = factory.buildProtocol

    def build_bounded_protocol(address: Any) -> Any:
        protocol = build_protocol(address)
        protocol.requestFactory = _BoundedRequest
        return protocol

    factory.buildProtocol = build_bounded_protocol
