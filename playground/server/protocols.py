"""Daphne's HTTP and WebSocket protocols, with our limits."""

# mypy: allow-untyped-calls

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from playground.common.rates import RateLimit
from playground.server.connections import Connections
from playground.server.framing import ShortcutFraming
from playground.server.refusals import body_too_large

_MAX_WAITING_MESSAGES = 2500
# A browser reads the answer only once it has sent everything, and shows an error of its own
# if the connection closes before that.
_DISCARD_SECONDS = 60
_RECEIPT_PREFIX = b"receipt "  # Tells our pings from those with which Daphne tests the connection.


class HttpProtocol(HTTPChannel):
    """Tells `Connections` whether it is receiving a request, answering one, or idle."""

    factory: Any
    requestFactory: Any
    transport: Any

    def __init__(self, factory: HTTPFactory, connections: Connections) -> None:
        super().__init__()
        self.factory, self.timeOut, self.requestFactory = factory, factory.timeOut, _BoundedRequest
        self.request_line = b""
        """Of the request that is arriving, which learns its own path only after its body."""
        self._connections = connections
        self._is_answering = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self._connections.mark_receiving(self.transport)

    def dataReceived(self, data: bytes) -> None:
        if not self._is_answering:
            self._connections.mark_receiving(self.transport)
        super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        self.request_line = self.request_line or line
        super().lineReceived(line)

    def allContentReceived(self) -> None:
        self.request_line, self._is_answering = b"", True
        self._connections.mark_busy(self.transport)
        super().allContentReceived()

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        # A browser that is told so sends nothing more here, so no request can meet the closing.
        if self._connections.are_crowded and not request.requestHeaders.hasHeader(b"upgrade"):
            request.setHeader(b"connection", b"close")
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        self._is_answering = False
        self._connections.mark_idle(self.transport)
        super().requestDone(request)


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body that is too large. Twisted would store all of it before Django could."""

    _received = 0
    _refused = False

    def __init__(self, *arguments: Any) -> None:
        # Django reads forms. Twisted would read them too, on the event loop.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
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
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._refused or size <= limit or size <= limit + self._file_allowance():
            return
        self._refused = True
        headers, body = body_too_large(self._header, self._file_allowance() or limit)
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

    def _file_allowance(self) -> int:
        _method, path, _version = self.channel.request_line.decode("latin-1").split(" ")
        return int(settings.FILE_ALLOWANCES.get(path, 0))


class SocketProtocol(ShortcutFraming):
    """Cuts a socket that floods the server, and sends the pings that consumers ask for.

    One read can bring a thousand messages for each that a consumer gets to refuse, so a flood
    would take the whole event loop long before the consumer's own limit closed the socket.

    ASGI has no events for pings, so `websocket.ping` and `websocket.pong` are ours.
    """

    _unanswered_pings = 0

    def onOpen(self) -> None:
        self._ping_rate = RateLimit(per_second=10, burst=100)
        super().onOpen()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if self.application_queue.qsize() < _MAX_WAITING_MESSAGES:
            super().onMessage(payload, is_binary)
        else:
            self.dropConnection(abort=True)

    def onPing(self, payload: bytes) -> None:
        if self._ping_rate.allow():
            super().onPing(payload)
        else:
            self.dropConnection(abort=True)

    def onPong(self, payload: bytes) -> None:
        if self._unanswered_pings and payload.startswith(_RECEIPT_PREFIX):
            self._unanswered_pings -= 1
            token = payload.removeprefix(_RECEIPT_PREFIX).decode("latin-1")
            self.application_queue.put_nowait({"type": "websocket.pong", "token": token})

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message.get("type") == "websocket.ping":
            self._unanswered_pings += 1
            self.sendPing(_RECEIPT_PREFIX + message["token"].encode())
        else:
            super().handle_reply(message)
