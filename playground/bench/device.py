"""A visitor whose every request and socket may reach any server, and who tries again."""

import asyncio
import http.client
import re
import time
import urllib.error

from playground.bench.client import PATIENCE_SECONDS, Visitor
from playground.bench.link import RETRY_SECONDS, Link, Refused
from playground.bench.network import Network

_REQUEST_SECONDS = 15


class Device(Visitor):
    def __init__(self, network: Network) -> None:
        super().__init__("")
        self.network = network

    async def get(self, path: str, data: bytes | None = None) -> tuple[str, str]:
        """Raises Refused for a status that will not pass, and TimeoutError."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            url = f"http://127.0.0.1:{self.network.any_port()}{path}"
            try:
                return await asyncio.to_thread(self._fetch, url, data, _REQUEST_SECONDS)
            except urllib.error.HTTPError as error:
                error.close()
                self.network.refusals[f"http {error.code}"] += 1
                if error.code < 500 and error.code != 429:
                    raise Refused(f"http {error.code} at {path}") from None
            except (OSError, http.client.HTTPException):
                self.network.reconnections += 1
            await asyncio.sleep(RETRY_SECONDS)
        raise TimeoutError(f"no server answered {path}")

    def link(self, path: str, port: int | None = None) -> Link:
        return Link(self.network, path, self.cookie, port)

    async def open_page(self, path: str) -> Link:
        """Load the page of a game or a show, and open the socket that it names."""
        _path, page = await self.get(path)
        socket = re.search(r'"socket": "([^"]+)"', page)
        assert socket
        return self.link(socket[1])
