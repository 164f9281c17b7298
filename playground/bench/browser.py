"""A device that keeps its HTTP connections open between requests, as a browser does."""

import asyncio
import http.client
import io
import re
import urllib.request
import urllib.response
from typing import NamedTuple

from playground.bench.device import Device
from playground.bench.link import Refused
from playground.bench.network import Network

CONNECTIONS = 6
"""To one server, besides sockets."""

_FILE = re.compile(r'(?:src|href)="(/static/[^"#]+)"')
_REDIRECTS = 5


class _Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class _Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Browser(Device):
    """It loads six of each page's files at once. It repeats a request only where a browser
    would: if a connection that it had used before was closed without any answer.
    """

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._port = network.any_port()
        self._idle: list[_Connection] = []

    @property
    def idle_connections(self) -> int:
        return sum(not each.reader.at_eof() for each in self._idle)

    async def get(self, path: str, data: bytes | None = None) -> tuple[str, str]:
        """Raises Refused, with the status, and OSError."""
        for _ in range(_REDIRECTS):
            answer = await self._request(path, data, "text/html")
            if "Location" not in answer.headers:
                break
            path, data = answer.headers["Location"], None
        page = answer.body.decode()
        files = list(dict.fromkeys(_FILE.findall(page)))[:CONNECTIONS]
        for each in [answer, *await asyncio.gather(*map(self._request, files))]:
            if each.status != 200:
                self.network.refusals[f"http {each.status}"] += 1
                raise Refused(each.status)
        return path, page

    def close(self) -> None:
        while self._idle:
            self._idle.pop().writer.close()

    async def _request(self, path: str, data: bytes | None = None, accept: str = "*/*") -> _Answer:
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self._port}"]
        lines += [f"Accept: {accept}", f"Cookie: {self.cookie}"]
        if data:
            lines += ["Content-Type: application/x-www-form-urlencoded"]
            lines += [f"Content-Length: {len(data)}"]
        request = "\r\n".join([*lines, "", ""]).encode() + (data or b"")
        answer = None
        while self._idle and not answer:
            answer = await self._exchange(self._idle.pop(), request)
        if not answer:
            fresh = _Connection(*await asyncio.open_connection("127.0.0.1", self._port))
            if not (answer := await self._exchange(fresh, request)):
                raise ConnectionResetError(f"no answer to {path}")
        url = f"http://127.0.0.1:{self._port}{path}"
        response = urllib.response.addinfourl(io.BytesIO(), answer.headers, url)
        self._cookies.extract_cookies(response, urllib.request.Request(url))  # type: ignore[arg-type]
        return answer

    async def _exchange(self, connection: _Connection, request: bytes) -> _Answer | None:
        reader, writer = connection
        try:
            if reader.at_eof():
                return None
            writer.write(request)
            try:
                status_line = await reader.readuntil(b"\r\n")
            except (ConnectionError, asyncio.IncompleteReadError):
                return None
            headers = http.client.parse_headers(io.BytesIO(await reader.readuntil(b"\r\n\r\n")))
            body = await _read_body(reader, headers)
            if headers["Connection"] != "close":
                self._idle.append(connection)
            return _Answer(int(status_line.split()[1]), headers, body)
        finally:
            if connection not in self._idle:
                writer.close()


async def _read_body(reader: asyncio.StreamReader, headers: http.client.HTTPMessage) -> bytes:
    if headers["Transfer-Encoding"] != "chunked":
        return await reader.readexactly(int(headers["Content-Length"]))
    body = b""
    while True:
        size = int(await reader.readline(), 16)
        body += (await reader.readexactly(size + 2))[:size]
        if not size:
            return body
