"""Opens a running server to the local network, and notes when another device has come."""

import asyncio
import os
import sys
from typing import Any

from django.conf import settings

from games.core import InputError
from playground.common import network
from playground.common.guard import Application, Scope
from playground.server.connections import Connections


def accept_other_machines() -> None:
    """What `--lan` sets at the start, in this process and in those that it starts later."""
    os.environ["PLAYGROUND_LAN"] = "1"
    settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]
    settings.HOST_NAMES = network.host_names(lan=True)


class Lan:
    """What **Let phones join** works with. `is_fixed` means that `--bind` chose the address."""

    def __init__(self, connections: Connections, address: str, port: int, is_fixed: bool) -> None:
        self._connections, self._address, self.port = connections, address, port
        self._loop = asyncio.get_event_loop()
        self.is_fixed = is_fixed
        self.is_everywhere = address == network.EVERYWHERE
        self.has_guest = False

    def open(self) -> None:
        """From a view's thread. Raises InputError, and then nothing has changed."""
        asyncio.run_coroutine_threadsafe(self._open(), self._loop).result()

    async def _open(self) -> None:
        # No await here, so no other machine is accepted before the host key is required.
        if self.is_everywhere:
            return
        try:
            self._connections.listen(network.EVERYWHERE, self.port)
        except InputError:
            if sys.platform != "linux":  # Only there does our loopback listener block the port.
                raise
            self._replace_listener()
        self.is_everywhere = True
        accept_other_machines()

    def _replace_listener(self) -> None:
        self._connections.stop_listening(self._address)
        try:
            self._connections.listen(network.EVERYWHERE, self.port)
        except InputError:
            self._connections.listen(self._address, self.port)
            raise

    def serving(self, application: Application) -> Application:
        """Lets views find this object with `lan_of`."""

        async def serve(scope: Scope, receive: Any, send: Any) -> None:
            scope[network.LAN_IN_SCOPE] = self
            # This machine's own browser gets past its firewall, under any of its addresses.
            self.has_guest |= scope["client"][0] != scope["server"][0]
            await application(scope, receive, send)

        return serve
