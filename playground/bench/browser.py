"""Scripted browsers, with cookies, forms and sockets."""

import asyncio
import http.client
import http.cookiejar
import io
import re
import time
import urllib.error
import urllib.parse
import urllib.request
import urllib.response
from typing import NamedTuple

from games.core import Json
from playground.bench.sockets import PATIENCE_SECONDS, RETRY_SECONDS, Network, PageSocket, Refused

_REQUEST_SECONDS = 15
_CONNECTIONS = 6  # To one server, besides sockets
_FILE = re.compile(r'(?:src|href)="(/static/[^"#]+)"')
_REDIRECTS = 5


class Browser:
    """Opens a connection for each request, and tries again while the site is down or busy."""

    def __init__(self, network: Network) -> None:
        self.network, self.url = network, f"http://127.0.0.1:{network.port}"
        self._cookies = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self._cookies)
        )

    @property
    def cookie(self) -> str:
        return "; ".join(f"{each.name}={each.value}" for each in self._cookies)

    async def get(self, path: str, data: bytes | None = None) -> tuple[str, str]:
        """The path at which it ended up, and the text there. Raises Refused or TimeoutError."""
        return await self._send(path, data, {})

    async def post_json(self, path: str, body: str) -> str:
        """For a browser that has seen a form before."""
        headers = {"X-CSRFToken": self._csrf_token, "Content-Type": "application/json"}
        return (await self._send(path, body.encode(), headers))[1]

    @property
    def _csrf_token(self) -> str:
        return next(each.value or "" for each in self._cookies if each.name == "csrftoken")

    async def _send(self, path: str, data: bytes | None, headers: Json) -> tuple[str, str]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return await asyncio.to_thread(self._fetch, path, data, headers)
            except urllib.error.HTTPError as error:
                error.close()
                self.network.refusals[f"http {error.code}"] += 1
                if error.code < 500 and error.code != 429:
                    raise Refused(f"http {error.code} at {path}") from None
            except (OSError, http.client.HTTPException):
                self.network.reconnections += 1
            await asyncio.sleep(RETRY_SECONDS)
        raise TimeoutError(f"no server answered {path}")

    def _fetch(self, path: str, data: bytes | None, headers: Json) -> tuple[str, str]:
        request = urllib.request.Request(self.url + path, data, headers)
        with self._opener.open(request, timeout=_REQUEST_SECONDS) as answer:
            return urllib.parse.urlsplit(answer.url).path, answer.read().decode()

    async def submit(self, path: str, fields: Json) -> tuple[str, str]:
        await self.get(path)
        return await self.post(path, fields)

    async def post(self, path: str, fields: Json) -> tuple[str, str]:
        """For a browser that has seen a form before."""
        fields = {"csrfmiddlewaretoken": self._csrf_token, **fields}
        form = urllib.parse.urlencode(fields, doseq=True)
        return await self.get(path, form.encode())

    def connect(self, path: str) -> PageSocket:
        return PageSocket(self.network, path, self.cookie)

    async def open_page(self, path: str) -> PageSocket:
        """Load the page of a game or a show, and open the socket that it names."""
        _path, page = await self.get(path)
        socket = re.search(r'"socket": "([^"]+)"', page)
        assert socket
        return self.connect(socket[1])


class _Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class _Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class KeepAliveBrowser(Browser):
    """Keeps its connections open between requests, and loads six of a page's files at once.

    It repeats a request only if a connection that it had used before was closed without an answer.
    """

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._port = network.port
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
        files = list(dict.fromkeys(_FILE.findall(page)))[:_CONNECTIONS]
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
        url = self.url + path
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
