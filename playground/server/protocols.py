"""Daphne's HTTP and WebSocket protocols, with our limits."""

# mypy: allow-untyped-calls

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils.translation import gettext as _
from twisted.web.http import HTTPChannel

from playground.common.rates import RateLimit
from playground.realtime.receipts import SendsPings
from playground.server.connections import Connections
from playground.server.turning_away import refusal, speaking

_MAX_WAITING_MESSAGES = 2500
# A browser reads the answer only once it has sent everything, and shows an error of its own
# if the connection closes before that.
_DISCARD_SECONDS = 60


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> HTTPChannel:
        return _Channel(self, self.server.open_connections)


class _Channel(HTTPChannel):
    """Tells `Connections` when it is idle."""

    factory: Any

    def __init__(self, factory: BoundedFactory, connections: Connections) -> None:
        super().__init__()
        self.factory, self.timeOut, self.requestFactory = factory, factory.timeOut, _BoundedRequest
        self.connections = connections
        self._is_answering = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self.connections.receiving(self.transport, self.loseConnection)

    def dataReceived(self, data: bytes) -> None:
        if not self._is_answering:
            self.connections.receiving(self.transport, self.loseConnection)
        super().dataReceived(data)

    def allContentReceived(self) -> None:
        self._is_answering = True
        self.connections.working(self.transport)
        super().allContentReceived()

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        # A browser that is told so sends nothing more here, so no request can meet the closing.
        if self.connections.are_crowded and not request.requestHeaders.hasHeader(b"upgrade"):
            request.setHeader(b"connection", b"close")
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        self._is_answering = False
        self.connections.answered(self.transport, self.loseConnection)
        super().requestDone(request)

    def connectionLost(self, reason: Any = None) -> None:
        self.connections.closed(self.transport)
        super().connectionLost(reason)


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before Django could refuse it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        # Small frames must not wait for the previous one's TCP acknowledgement.
        self.channel.transport.setTcpNoDelay(True)
        self._refuse_beyond_limit(length or 0)
        super().gotLength(0 if self._refused else length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._refuse_beyond_limit(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _refuse_beyond_limit(self, size: int) -> None:
        if self._refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE + self._allowance():
            return
        self._refused = True
        with speaking(self._header):
            title = _("Nothing was stored")
            reason = _(
                "That is too large: this page takes at most %d MB. "
                "Go back and choose something smaller."
            ) % ((self._allowance() or settings.DATA_UPLOAD_MAX_MEMORY_SIZE) // 10**6)
            headers, body = refusal(self._header("accept"), "oversized", title, reason)
        lines = [b"HTTP/1.1 413 Content Too Large", b"connection: close", *map(b": ".join, headers)]
        self.channel.transport.write(b"\r\n".join([*lines, b"", body]))
        # Whoever asks before sending must not be told to go on.
        if self._header("expect"):
            self.requestHeaders.removeHeader(b"expect")
            self.channel.loseConnection()
        else:
            cut = self.channel.callLater(_DISCARD_SECONDS, self.channel.transport.abortConnection)
            self.notifyFinish().addBoth(lambda _reason: cut.active() and cut.cancel())

    def _header(self, name: str) -> str:
        return bytes(self.getHeader(name.encode()) or b"").decode("latin-1")

    def _allowance(self) -> int:
        # A request is told its own path only after its body.
        path = self.channel._path.decode("latin-1")
        return int(settings.FILE_ALLOWANCES.get(path, 0))


class BoundedSocket(SendsPings, WebSocketProtocol):  # type: ignore[misc]
    """Twisted reads a thousand messages for each that a consumer gets to refuse.

    So a flood would take the whole event loop long before the consumer's limit closed it.
    """

    _has_fallen_behind = False

    def connectionLost(self, reason: Any) -> None:
        self.factory.server_class.open_connections.closed(self.transport)
        super().connectionLost(reason)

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
