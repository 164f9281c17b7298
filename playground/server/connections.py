"""Accepts connections while there is room for them, and closes idle ones to make room."""

import asyncio
import contextlib
import errno
import itertools
import os
import socket
import time
from collections.abc import Callable
from typing import Any

from games.core import InputError
from playground.server.capacity import Capacity
from playground.server.transport import Connection

# Systems cut it down to their own maximum. Windows refuses whoever does not fit.
_BACKLOG = max(socket.SOMAXCONN, 4096)
_ACCEPTS_AT_ONCE = 64
_SWEEP_SECONDS = 0.25
# A page asks for its files at once, so a connection that rests this long is unlikely to be
# closed just as a request is on its way. A browser would then repeat that request.
_IDLE_SECONDS = 1
# One that has not finished its request may only have poor Wi-Fi.
_SILENT_SECONDS = 4


def check_port(address: str, port: int) -> None:
    """Raise InputError, with advice, unless we can listen there."""
    try:
        _bound(address, port).close()
    except OSError as error:
        raise _cannot_listen(address, port, error) from None


def _bound(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        if os.name != "nt":  # Windows would let this share a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
    except OSError:
        listener.close()
        raise
    return listener


def _listening(address: str, ports: range) -> socket.socket:
    errors = []
    for port in ports:
        try:
            with contextlib.ExitStack() as unless_it_listens:
                listener = unless_it_listens.enter_context(_bound(address, port))
                listener.listen(_BACKLOG)  # On Linux, only this takes the port from others.
                unless_it_listens.pop_all()
                return listener
        except OSError as error:
            errors.append(error)
    raise _cannot_listen(address, ports[0], errors[0])


def _cannot_listen(address: str, port: int, error: OSError) -> InputError:
    if error.errno == errno.EADDRINUSE:
        return InputError(
            f"port {port} is in use, perhaps by another Playground; "
            f"stop that program or try --port {port % 65535 + 1}"
        )
    return InputError(f"cannot listen on {address} port {port}: {error.strerror}")


class Connections:
    """A server's listening sockets and open connections. Use it on the event loop only.

    Each connection gets a protocol from `make_protocol`, which reports here what it is doing.
    """

    def __init__(self, capacity: Capacity, make_protocol: Callable[[], Any]) -> None:
        self._capacity, self._make_protocol = capacity, make_protocol
        self._loop = asyncio.get_event_loop()
        self._listeners: dict[str, socket.socket] = {}
        self._is_accepting = True
        # With the task that starts each, of which the loop keeps only a weak reference.
        self._open: dict[Connection, asyncio.Task[None]] = {}
        # Since when, the oldest first.
        self._idle: dict[Connection, float] = {}
        self._silent: dict[Connection, float] = {}
        self._sweeping: asyncio.TimerHandle | None = None

    @property
    def are_crowded(self) -> bool:
        return len(self._open) > self._capacity.kept_alive

    def listen(self, address: str, port: int, spare_ports: int = 0) -> int:
        """On `port`, or the first free one of the `spare_ports` after it. Raises InputError."""
        listener = _listening(address, range(port, port + spare_ports + 1))
        listener.setblocking(False)
        self._listeners[address] = listener
        if self._is_accepting:
            self._loop.add_reader(listener, self._accept, listener)
        return int(listener.getsockname()[1])

    def stop_listening(self, address: str) -> None:
        """Connections that came through this address stay open."""
        listener = self._listeners.pop(address)
        self._accept(listener)
        self._loop.remove_reader(listener)
        listener.close()

    def stop(self) -> None:
        """Stop listening, so that a proxy tries another server while this one shuts down."""
        for address in list(self._listeners):
            self.stop_listening(address)

    def mark_receiving(self, connection: Connection) -> None:
        """It is new, or has sent part of a request."""
        self.mark_busy(connection)
        self._silent[connection] = time.monotonic()

    def mark_busy(self, connection: Connection) -> None:
        """It waits for an answer or is a WebSocket, and must not be closed to make room."""
        self._idle.pop(connection, None)
        self._silent.pop(connection, None)

    def mark_idle(self, connection: Connection) -> None:
        """Its last request has been answered."""
        if connection in self._open:
            self._idle[connection] = time.monotonic()

    def _forget(self, connection: Connection) -> None:
        self._open.pop(connection, None)
        self.mark_busy(connection)
        if len(self._open) < self._capacity.connections:
            self._set_accepting(True)

    def _accept(self, listener: socket.socket) -> None:
        for _ in range(_ACCEPTS_AT_ONCE):
            if len(self._open) >= self._capacity.connections:
                self._set_accepting(False)
                break
            try:
                accepted, peer = listener.accept()
            except BlockingIOError:
                break
            except ConnectionError:
                continue
            except OSError:  # Something else has used up the files. The next sweep tries again.
                self._set_accepting(False)
                break
            connection = Connection(self._make_protocol(), peer, self._forget)
            self._open[connection] = self._loop.create_task(connection.start(accepted))
        self._sweep_soon()

    def _set_accepting(self, is_accepting: bool) -> None:
        if is_accepting != self._is_accepting:
            self._is_accepting = is_accepting
            for listener in self._listeners.values():
                if is_accepting:
                    self._loop.add_reader(listener, self._accept, listener)
                else:
                    self._loop.remove_reader(listener)

    def _sweep_soon(self) -> None:
        if not self._sweeping and (self.are_crowded or not self._is_accepting):
            self._sweeping = self._loop.call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._sweeping = None
        excess = len(self._open) - self._capacity.kept_alive
        _close_oldest(self._idle, _IDLE_SECONDS, excess if self._is_accepting else len(self._idle))
        if not self._is_accepting:
            _close_oldest(self._silent, _SILENT_SECONDS, len(self._silent))
        self._sweep_soon()
        if len(self._open) < self._capacity.connections:
            self._set_accepting(True)


def _close_oldest(waiting: dict[Connection, float], seconds: float, count: int) -> None:
    """Close up to `count` of those that have waited for so many seconds."""
    before = time.monotonic() - seconds
    for connection, since in list(itertools.islice(waiting.items(), max(0, count))):
        if since <= before:
            del waiting[connection]
            connection.loseConnection()
