"""Lets a consumer learn how far its messages have got, without trusting the page.

A browser answers a WebSocket ping by itself, before a script sees any later message. So whatever
arrives ahead of the pong was sent without knowing what followed the ping. ASGI has no events for
pings, so these two are ours. Each carries a short `token`. Plain Daphne ignores the first.
"""

from typing import Any

PING = "websocket.ping"
PONG = "websocket.pong"

_MARK = b"receipt "


class SendsPings:
    """A mixin for Daphne's WebSocketProtocol."""

    _unanswered = 0

    def handle_reply(self: Any, message: dict[str, Any]) -> None:
        if message.get("type") == PING:
            self._unanswered += 1
            self.sendPing(_MARK + message["token"].encode())
        else:
            super().handle_reply(message)  # type: ignore[misc]

    def onPong(self: Any, payload: bytes) -> None:
        if self._unanswered and payload.startswith(_MARK):
            self._unanswered -= 1
            token = payload.removeprefix(_MARK).decode("latin-1")
            self.application_queue.put_nowait({"type": PONG, "token": token})
