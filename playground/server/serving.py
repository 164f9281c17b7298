"""Runs Daphne with our limits."""

from playground.server.loop import install_reactor

install_reactor()

# ruff: noqa: E402
import asyncio
import contextlib
import contextvars
import gc
import sys
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from playground.common.guard import Application, Scope
from playground.server.capacity import Capacity
from playground.server.connections import Connections
from playground.server.lan import Lan
from playground.server.protocols import HttpProtocol, SocketProtocol

_FINISH_SECONDS = 10


def run_server(
    application: Application,
    address: str,
    port: int,
    ready: Callable[[int], None],
    *,
    is_fixed: bool = False,
    spare_ports: int = 0,
) -> None:
    """With `is_fixed`, no page can make it listen anywhere else. Raises InputError.

    If `port` is taken, it tries the `spare_ports` after it. `ready` gets the one that it has.
    """
    SiteServer(application, address, port, ready, is_fixed=is_fixed, spare_ports=spare_ports).run()


def switch_interval(platform: str) -> float:
    """How long a thread may keep the GIL while another waits for it, in seconds.

    With Python's 5 ms, each database call of a move would wait that long behind a thinking agent.
    """
    # Windows waits in whole milliseconds, so less would make the waiting threads spin.
    return 0.001 if platform == "win32" else 0.0005


class SiteServer(Server):  # type: ignore[misc]
    """Daphne, with our timeouts, protocols and listening sockets."""

    def __init__(
        self,
        application: Application,
        address: str,
        port: int,
        ready: Callable[[int], None],
        *,
        is_fixed: bool = False,
        spare_ports: int = 0,
        **options: Any,
    ) -> None:
        ours = {
            # A vanished phone stops counting as present after about 25 seconds. A second ping
            # must wait until the first is overdue, or no answer could cancel the first's timer.
            "ping_interval": 13,
            "ping_timeout": 12,
            # A socket may have to wait until a dead process's lease has run out.
            "websocket_connect_timeout": 15,
            "websocket_handshake_timeout": 15,
            "websocket_max_message_size": settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
            "websocket_max_frame_size": settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
            "endpoints": build_endpoint_description_strings(host=address, port=port),
            "ready_callable": self._listen,
        }
        super().__init__(application, **(ours | options))
        # Twisted's listener accepts more than the process can hold, so `Connections` listens.
        self.endpoints: list[str] = []
        self._address, self._port, self._ready, self._is_fixed = address, port, ready, is_fixed
        self._spare_ports = spare_ports

    def run(self) -> None:
        sys.setswitchinterval(switch_interval(sys.platform))
        # A collection every 700 objects would find most of a frame still in use.
        gc.set_threshold(10_000, 5, 5)
        super().run()

    def create_application(self, protocol: Any, scope: Scope) -> Any:
        # A callback inherits the context of whoever registered it, which may be another request.
        return contextvars.Context().run(super().create_application, protocol, scope)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._stop_applications()))

    async def _stop_applications(self) -> None:
        """Requests may finish first. A view's thread would wait for a stopped loop for ever."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FINISH_SECONDS):
                while requests := self._running_requests():
                    await asyncio.wait(requests)
        await super().kill_all_applications().asFuture(asyncio.get_running_loop())

    def _running_requests(self) -> list[asyncio.Future[None]]:
        tasks = (
            details.get("application_instance")
            for protocol, details in self.connections.items()
            if not isinstance(protocol, SocketProtocol)
        )
        return [task for task in tasks if task and not task.done()]

    def _listen(self) -> None:
        self.ws_factory.protocol = SocketProtocol
        connections: Connections = Connections(
            Capacity.of_this_process(), lambda: HttpProtocol(self.http_factory, connections)
        )
        port = connections.listen(self._address, self._port, self._spare_ports)
        reactor.addSystemEventTrigger("before", "shutdown", connections.stop)  # type: ignore[arg-type]
        lan = Lan(connections, self._address, port, self._is_fixed)
        self.application: Application = lan.serving(self.application)
        self._ready(port)
