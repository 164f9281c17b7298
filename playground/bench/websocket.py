"""A bare WebSocket client. With a full one, a frame costs as much to read as to send."""

import asyncio
import base64
import os
from collections.abc import Callable
from typing import Any

from websockets.frames import Frame, Opcode

_LAST_FRAGMENT = 0x80
_LENGTH_BYTES = {126: 2, 127: 8}
# Shared, because a message is copied out before the next read. asyncio's own reads
# allocate 256 kB each.
_SCRATCH = memoryview(bytearray(1 << 16))


class WebSocketClient(asyncio.BufferedProtocol):
    """`hear` gets each whole message. `lose` is called once, unless we closed it ourselves."""

    transport: Any = None

    def __init__(
        self,
        port: int,
        path: str,
        cookie: str,
        hear: Callable[[bytes], None],
        lose: Callable[[], None],
    ) -> None:
        self._port, self._hear, self._lose = port, hear, lose
        self._request = (
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            f"Cookie: {cookie}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n"
        )
        self._unread = self._fragments = b""
        self._upgraded = self._closed = False
        self._held: list[bytes] | None = None

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            await loop.create_connection(lambda: self, "127.0.0.1", self._port)
        except OSError:
            self.connection_lost(None)

    def send(self, text: bytes, opcode: Opcode = Opcode.TEXT) -> None:
        if self._upgraded and not self.transport.is_closing():
            data = Frame(opcode, text).serialize(mask=True)
            (self.transport.write if self._held is None else self._held.append)(data)

    def close(self) -> None:
        self._closed = True
        self.send(b"", Opcode.CLOSE)
        if self.transport:
            self.transport.close()

    def stall(self) -> None:
        """Carry nothing either way, and stay open."""
        self._held = []
        self.transport.pause_reading()

    def unstall(self) -> None:
        held, self._held = self._held, None
        if not self.transport.is_closing():
            self.transport.write(b"".join(held or ()))
            self.transport.resume_reading()
            if self._closed:
                self.close()

    def abandon(self) -> None:
        """A stalled socket cannot tell the server that we have given up on it."""
        self._closed = True
        if self._held is None:
            self.close()

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        if self._closed:
            transport.close()
        else:
            transport.write(self._request.encode())

    def connection_lost(self, error: Exception | None) -> None:
        if not self._closed:
            self._closed = True
            self._lose()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _SCRATCH

    def buffer_updated(self, nbytes: int) -> None:
        data = self._unread + _SCRATCH[:nbytes]
        if self._closed:
            self.close()
            return
        if not self._upgraded:
            head, blank_line, rest = data.partition(b"\r\n\r\n")
            if not blank_line:
                self._unread = data
                return
            if not head.startswith(b"HTTP/1.1 101"):
                self.transport.close()
                return
            self._upgraded, data = True, rest
        self._unread = data[self._read_frames(data) :]

    def _read_frames(self, data: bytes) -> int:
        """Gives the number of bytes used."""
        at = 0
        while at + 2 <= len(data) and not self._closed:
            first, length, start = data[at], data[at + 1], at + 2
            if more := _LENGTH_BYTES.get(length):
                length, start = int.from_bytes(data[start : start + more]), start + more
            if start + length > len(data):
                break
            at = start + length
            self._take(first, data[start:at])
        return at

    def _take(self, first: int, payload: bytes) -> None:
        opcode = first & 0x0F
        if opcode <= Opcode.BINARY:
            self._fragments += payload
            if first & _LAST_FRAGMENT:
                message, self._fragments = self._fragments, b""
                self._hear(message)
        elif opcode == Opcode.PING:
            self.send(payload, Opcode.PONG)
        elif opcode == Opcode.CLOSE:
            self.transport.close()
