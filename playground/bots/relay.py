#!/usr/bin/env python3
"""Enters a program on this machine in a Playground room. It needs only Python 3.9 or later.

    python3 relay.py LINK --name NAME "python3 bot.py"      (on Windows, py for python3)

The program is started afresh for each game. It reads one line for each move on its standard
input and answers with one line on its standard output. Its standard error is yours to debug with.
"""

from __future__ import annotations

import argparse
import base64
import contextlib
import http.client
import io
import json
import os
import shutil
import socket
import ssl
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

# Shared with the contest client. The download has that module's text in place of its import.
from playground.contest.bot_process import (
    BotError,
    BotProcess,
    BotTimeout,
    exit_cleanly_on_signals,
    not_found,
    split_command,
)

_VERSION = 1
_MAX_ANSWER_CHARACTERS = 200
_MAX_ASCII_CHARACTERS = 1900  # An answer with candidates is longer.
_MAX_MESSAGE_BYTES = 16 << 20
_SILENT_SECONDS = 30  # The server pings an idle socket every 10.
_RETRY_SECONDS = (0.2, 0.5, 1, 2)
_FAULTS_SHOWN = 5
PASSING_ERRORS = ("rate", "busy", "storage", "internal")
_MAC_CERTIFICATES = "/etc/ssl/cert.pem"
_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10

_Json = dict[str, Any]


class RelayError(Exception):
    """The relay cannot go on. The message says why."""


def _tls() -> ssl.SSLContext:
    """With the system's certificates: python.org's Python for macOS has none of its own."""
    try:
        import truststore
    except ImportError:  # This file also runs alone.
        context = ssl.create_default_context()
        if sys.platform == "darwin":
            context.load_verify_locations(_MAC_CERTIFICATES)
        return context
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class ServerSocket:
    """As much of a WebSocket client (RFC 6455) as the bot protocol needs. Raises OSError."""

    def __init__(self, link: SplitResult, path: str) -> None:
        secure = link.scheme == "https"
        address = (link.hostname, link.port or (443 if secure else 80))
        self._socket = socket.create_connection(address, _SILENT_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if secure:
            self._socket = _tls().wrap_socket(self._socket, server_hostname=link.hostname)
        self._incoming = self._socket.makefile("rb")
        key = base64.b64encode(os.urandom(16)).decode()
        self._socket.sendall(
            f"GET {path} HTTP/1.1\r\nHost: {link.netloc}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        status = self._incoming.readline(200).decode("latin-1").strip()
        if status.split()[1:2] != ["101"]:
            self.close()
            raise ConnectionError(f"the server answered {status!r}")
        while self._incoming.readline(4096).strip():
            pass

    def send(self, message: _Json) -> None:
        self._send_frame(_TEXT, json.dumps(message).encode())

    def receive(self) -> _Json:
        text = b""
        while True:
            first, size = self._read(2)
            if size >= 126:
                size = int.from_bytes(self._read(2 if size == 126 else 8), "big")
            kind = first & 0x0F
            if kind == _CLOSE or len(text) + size > _MAX_MESSAGE_BYTES:
                raise ConnectionError("the server closed the connection")
            payload = self._read(size)
            if kind == _PING:
                self._send_frame(_PONG, payload)
            elif kind != _PONG:
                text += payload
                if first & 0x80:
                    message: _Json = json.loads(text)
                    return message

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()

    def _read(self, size: int) -> bytes:
        if len(data := self._incoming.read(size)) < size:
            raise ConnectionError("the server closed the connection")
        return data

    def _send_frame(self, kind: int, payload: bytes) -> None:
        size, mask = len(payload), os.urandom(4)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
        key = int.from_bytes((mask * (size // 4 + 1))[:size], "big")
        masked = (int.from_bytes(payload, "big") ^ key).to_bytes(size, "big")
        self._socket.sendall(bytes([0x80 | kind]) + length + mask + masked)


class _Relay:
    def __init__(self, command: str, report: Callable[[_Json], None]) -> None:
        self._command, self._report = command, report
        self._program: BotProcess | None = None
        self._settings: _Json = {}
        self._faults = self._retries = 0

    def play(self, link: SplitResult, path: str, games: int | None) -> None:
        """Until the server has no more games, or `games` are over. It connects again by itself."""
        self._games_left = games
        while True:
            try:
                with contextlib.closing(ServerSocket(link, path)) as server:
                    while self._handle(server, server.receive()):
                        pass
                return
            except OSError as error:
                if not self._retries:
                    _say(f"Connection lost ({error}). Trying again; Ctrl+C stops.")
            finally:
                self._stop_program()
            time.sleep(_RETRY_SECONDS[min(self._retries, len(_RETRY_SECONDS) - 1)])
            self._retries += 1

    def _handle(self, server: ServerSocket, message: _Json) -> bool:
        """Says whether to go on."""
        kind = message["type"]
        if kind == "turn":
            answer = self._answer(message)
            server.send({"type": "answer", "turn": message["turn"], **answer})
            if "failure" in answer:
                self._stop_program()
        elif kind == "welcome":
            self._retries = 0
            _say(greeting(message))
        elif kind == "start":
            self._settings, self._faults = message["settings"], 0
            _say(f"Playing: {message['label']}")
        elif kind == "fault":
            self._note_fault(message)
        elif kind == "notice":
            _say(message["message"])
        elif kind == "end":
            self._end_game(message)
        elif kind == "error":
            passing = message["code"] in PASSING_ERRORS
            raise (ConnectionError if passing else RelayError)(message["message"])
        return kind != "done" and self._games_left != 0

    def _answer(self, turn: _Json) -> _Json:
        environment = {"PLAYGROUND_SETTINGS": json.dumps(self._settings)}
        self._program = self._program or BotProcess(self._command, environment)
        asked_at = time.perf_counter()
        try:
            action = self._program.ask(turn["line"], turn["limit"])
            is_plain = action.isascii() and action.strip().isprintable()
            most = _MAX_ASCII_CHARACTERS if is_plain else _MAX_ANSWER_CHARACTERS
            answer = {"action": action.strip()[:most]}
        except BotError as error:
            answer = {"failure": "timeout" if isinstance(error, BotTimeout) else "crash"}
            _say(f"  {error}")
        return {**answer, "seconds": time.perf_counter() - asked_at}

    def _note_fault(self, fault: _Json) -> None:
        if fault["fault"] != "invalid":
            self._stop_program()
            return
        self._faults += 1
        if self._faults <= _FAULTS_SHOWN:
            more = "; further ones are only counted" if self._faults == _FAULTS_SHOWN else ""
            _say(f"  invalid move: {fault['message']}{more}")

    def _end_game(self, end: _Json) -> None:
        self._stop_program()
        if end["result"]:
            self._report({"label": end["label"], "url": end["url"], **end["result"]})
            self._games_left = self._games_left and self._games_left - 1

    def _stop_program(self) -> None:
        if self._program:
            self._program.stop()
        self._program = None


def join(
    link: str,
    command: str,
    *,
    name: str = "",
    game: str | None = None,
    games: int | None = None,
    as_json: bool = False,
) -> None:
    """Raises RelayError or BotError."""
    _read_link(link)
    if not shutil.which((program := split_command(command)[0]).strip('"')):
        raise not_found(program)  # Say so before taking a seat.
    address, path = take_seat(link, name, game)
    show = json.dumps if as_json else describe
    exit_cleanly_on_signals()
    _Relay(command, lambda result: print(show(result), flush=True)).play(address, path, games)


def take_seat(link: str, name: str, game: str | None) -> tuple[SplitResult, str]:
    """Gives the server's address and the path of the bot's socket. Raises RelayError."""
    address = _read_link(link)
    seats, key = _kept_seats(), f"{address.geturl()} {name}"
    asked = {"link": address.geturl(), "name": name, "game": game, "token": seats.get(key)}
    granted = _apply(address, asked)
    if "code" in granted:
        _keep_seats({**_kept_seats(), key: granted["token"]})
        _say(
            f"The personal code {granted['code']} opens this seat in a browser: "
            'type it at the room\'s link, under "I already have a seat here".'
        )
    return address, f"/ws/bots/{granted['token']}/?version={_VERSION}&game={granted['game']}"


def _read_link(link: str) -> SplitResult:
    link = link.strip().strip("<>\"'")
    with contextlib.suppress(ValueError):
        address = urlsplit(link if "://" in link else f"http://{link}")
        is_web = address.scheme in ("http", "https") and address.port != 0
        if is_web and address.hostname and address.path.strip("/") and link.isprintable():
            return address
    raise RelayError(
        f"{link!r} is not a room's link, such as http://192.168.1.20:8000/join/ABC-123"
    )


def _connection(link: SplitResult) -> http.client.HTTPConnection:
    if link.scheme == "https":
        return http.client.HTTPSConnection(link.netloc, timeout=_SILENT_SECONDS, context=_tls())
    return http.client.HTTPConnection(link.netloc, timeout=_SILENT_SECONDS)


def _apply(link: SplitResult, asked: _Json) -> _Json:
    try:
        with contextlib.closing(_connection(link)) as server:
            body = json.dumps({"version": _VERSION, **asked})
            server.request("POST", "/bots/enter", body, {"Content-Type": "application/json"})
            response = server.getresponse()
            answer: _Json = json.loads(response.read(_MAX_MESSAGE_BYTES))
    except (OSError, http.client.HTTPException) as error:
        raise RelayError(f"cannot reach {link.netloc}: {error}") from None
    except ValueError:
        answer = {}
    if not isinstance(answer, dict) or not {"token", "error"} & answer.keys():
        raise RelayError(f"{link.netloc} does not answer as a Playground server that takes bots")
    if "error" in answer:
        raise RelayError(answer["error"])
    return answer


def _seats_file() -> Path:
    folder = os.environ.get("PLAYGROUND_DATA_DIR")
    return (Path(folder).expanduser() if folder else Path.home()) / ".playground-seats.json"


def _kept_seats() -> dict[str, str]:
    """The tokens of earlier runs, by link and name."""
    try:
        return dict(json.loads(_seats_file().read_bytes())["seats"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _keep_seats(seats: dict[str, str]) -> None:
    path = _seats_file()
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            print(json.dumps({"version": _VERSION, "seats": seats}), file=file, flush=True)
            os.fsync(file.fileno())  # Or a power cut could leave an empty file in its place.
        draft.replace(path)
    except OSError as error:
        _say(f"Cannot write {path} ({error.strerror}), so a new start will take a new seat.")


def greeting(welcome: _Json) -> str:
    if welcome.get("challenge"):
        return f"Waiting for challengers in {welcome['game']}."
    if "room" not in welcome:
        return f"Practising {welcome['game']}."
    waits = "the host to let you in" if welcome["waiting"] else f"a game of {welcome['game']}"
    return f"In room {welcome['room']} as {welcome['name']}. Waiting for {waits}."


def describe(result: _Json) -> str:
    tally, verdict = result["tally"], {None: "", True: "won, ", False: "lost, "}[result["won"]]
    counts = ", ".join(f"{tally[name]} {name}" for name in ("invalid", "timeouts", "crashes"))
    return (
        f"{result['label']}: {verdict}score {result['score']}; {tally['moves']} moves in "
        f"{tally['seconds']:.2f} s, slowest {1000 * tally['slowest']:.0f} ms; {counts}. "
        f"{result['note']}"
    ).strip()


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("link", help="the room's link, or one from the bot editor")
    parser.add_argument("bot", help='the whole command as one argument, as in "python bot.py"')
    parser.add_argument("--name", default="", help="the name in the room")
    parser.add_argument("--game", help="such as 2048 (the default), pacman or connect-four")
    parser.add_argument("--games", type=int, help="leave after so many games")
    parser.add_argument("--json", action="store_true", help="print each result as JSON")
    given = parser.parse_args()
    if given.games is not None and given.games < 1:
        parser.error("--games must be at least 1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may not fit the output's encoding, as in a pipe on Windows.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = {"name": given.name, "game": given.game, "games": given.games}
    try:
        join(given.link, given.bot, **options, as_json=given.json)
    except (RelayError, BotError) as error:
        parser.exit(2, f"relay: {error}\n")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    _main()
