"""Writes WebSocket frames and reads the simple ones (RFC 6455, section 5.2) without Autobahn.

This is the server's one shortcut past a library. Autobahn colours a debug line for each frame,
logged or not; docs/figures.md says what that costs. It still does the handshake and the closing,
and reads every frame that is not a short, whole text.
"""

import struct

from daphne.ws_protocol import WebSocketProtocol

# A frame's first byte: its kind, with the bit that says that no fragment follows.
_TEXT, _BINARY, _PING, _PONG = 0x81, 0x82, 0x89, 0x8A
# Its second byte is its length, with a bit that says that a mask follows.
_MASKED = 0x80
_LONGEST_SHORT = 125
_TWO_LENGTH_BYTES, _EIGHT_LENGTH_BYTES = 126, 127
_HEAD_BYTES = 6  # Of a short frame, with its mask


class ShortcutFraming(WebSocketProtocol):  # type: ignore[misc]
    """Daphne's protocol, faster. Daphne agrees to no extension, so no frame is compressed."""

    _is_between_frames = True
    """Once Autobahn has been given part of a frame, it gets all that follows."""
    _has_pinged = False
    """Autobahn must then see the next message, which it takes as a sign of life."""

    def sendPing(self, payload: bytes | None = None) -> None:
        self._has_pinged = True
        super().sendPing(payload)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # A consumer hears of a closed socket only later, and goes on sending meanwhile.
        if self.state == self.STATE_OPEN:
            payload = content.encode() if isinstance(content, str) else content
            self.transport.write(_frame(_BINARY if binary else _TEXT, payload))

    def dataReceived(self, data: bytes) -> None:
        if self.state != self.STATE_OPEN:
            self._is_between_frames &= data.endswith(b"\r\n\r\n")  # Nothing but the handshake
        elif self._is_between_frames:
            data = self._read_short_frames(data)
            self._is_between_frames = not data
        if data:
            super().dataReceived(data)

    def _read_short_frames(self, data: bytes) -> bytes:
        """Gives what is left."""
        at = 0
        while at + _HEAD_BYTES <= len(data) and self.state == self.STATE_OPEN:
            kind, length = data[at], data[at + 1] - _MASKED
            start, end = at + _HEAD_BYTES, at + _HEAD_BYTES + length
            is_short_and_whole = 0 <= length <= _LONGEST_SHORT and end <= len(data)
            if kind not in (_TEXT, _PING, _PONG) or not is_short_and_whole:
                break
            payload = _unmasked(data[start:end], data[start - 4 : start])
            if kind == _TEXT and payload.isascii() and not self._has_pinged:
                self.onMessage(payload, False)
            else:
                self._has_pinged &= kind != _TEXT
                super().dataReceived(data[at:end])
            at = end
        return data[at:]


def _frame(kind: int, payload: bytes) -> bytes:
    length = len(payload)
    if length <= _LONGEST_SHORT:
        return struct.pack("!BB", kind, length) + payload
    if length < 1 << 16:
        return struct.pack("!BBH", kind, _TWO_LENGTH_BYTES, length) + payload
    return struct.pack("!BBQ", kind, _EIGHT_LENGTH_BYTES, length) + payload


def _unmasked(payload: bytes, mask: bytes) -> bytes:
    length = len(payload)
    repeated = (mask * (length // 4 + 1))[:length]
    return (int.from_bytes(payload) ^ int.from_bytes(repeated)).to_bytes(length)
