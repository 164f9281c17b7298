"""Plays an agent of this process on a bot's socket, as the relay plays a program."""

import contextlib
import json
import ssl
import threading
from typing import Any
from urllib.parse import SplitResult

import truststore
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from games.core import InputError, Json
from playground.bots import relay
from playground.bots.functions.agent import OwnAgent, say
from playground.bots.functions.states import StateFollower

_POLL_SECONDS = 0.2
_RETRY_SECONDS = 1
_MAX_MESSAGE_BYTES = 16 << 20


class FunctionClient:
    """The library answers pings on a thread of its own, so a function may take its time."""

    def __init__(
        self, game: str, agent: OwnAgent, address: SplitResult, path: str, games: int | None = None
    ) -> None:
        self.results: list[Json] = []
        self.stopping = threading.Event()
        self._game, self._agent, self._games = game, agent, games
        self._address, self._path = address, path
        self._server: ClientConnection | None = None
        self._open = contextlib.ExitStack()
        self._welcome: Json = {}
        self._has_failed = False
        self._unconfirmed: tuple[Any, Json] | None = None

    def connect(self) -> Json:
        """Gives the server's welcome. Raises InputError, or OSError if trying again may help."""
        is_secure = self._address.scheme == "https"
        try:
            connection = connect(
                f"{'wss' if is_secure else 'ws'}://{self._address.netloc}{self._path}&states=1",
                ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_secure else None,
                proxy=None,
                compression=None,
                max_size=_MAX_MESSAGE_BYTES,
                close_timeout=_RETRY_SECONDS,
            )
            self._server = self._open.enter_context(connection)
            self._welcome = _checked(self._server.recv())
        except WebSocketException as error:
            raise ConnectionError(error) from None
        return self._welcome

    def run(self) -> None:
        """Until it is stopped, or has no more games. Raises InputError."""
        is_lost = False
        while not self.stopping.is_set():
            try:
                if not self._server:
                    self.connect()
                is_lost = False
                self._serve()
            except (OSError, WebSocketException) as error:
                if not (is_lost or self.stopping.is_set()):
                    say(f"Connection lost ({error}). Trying again.")
                is_lost = True
                self.stopping.wait(_RETRY_SECONDS)
            finally:
                self.disconnect()

    def disconnect(self) -> None:
        self._server = None
        self._open.pop_all().close()

    def _serve(self) -> None:
        """Returns once a file that failed is saved: a new connection ends its game's pause."""
        while (server := self._server) and not self.stopping.is_set():
            if self._has_failed and self._agent.has_changed:
                self._has_failed = False
                return
            with contextlib.suppress(TimeoutError):
                self._handle(server, _checked(server.recv(_POLL_SECONDS)))

    def _handle(self, server: ClientConnection, message: Json) -> None:
        match message["type"]:
            case "start":
                self._follower = StateFollower(self._game, message["settings"])
                self._game_id = message["id"]
            case "turn":
                answer = {"type": "answer", "turn": message["turn"], **self._answer(message)}
                server.send(
                    json.dumps(answer, ensure_ascii=False).encode(errors="replace"), text=True
                )
            case "fault":
                self._note_fault(message)
            case "notice":
                say(message["message"])
            case "end" if message["result"]:
                self.results.append(
                    {"label": message["label"], "url": message["url"], **message["result"]}
                )
                say(relay.describe(self.results[-1]))
                if len(self.results) == self._games:
                    self.stopping.set()
            case "done":
                self.stopping.set()

    def _answer(self, turn: Json) -> Json:
        """A debugger may hold up the connection too. The same question then needs no new answer."""
        state = self._follower.state_of(turn)
        place = (self._game_id, turn.get("record") or turn["since"] + len(turn["history"]))
        if self._unconfirmed and self._unconfirmed[0] == place:
            return self._unconfirmed[1]
        answer = self._agent.answer(state)
        self._unconfirmed = None if "failure" in answer else (place, answer)
        return answer

    def _note_fault(self, fault: Json) -> None:
        self._unconfirmed = None
        if fault["fault"] != "crash":
            say(f"The referee says: {fault['message']}")
        if self._welcome.get("challenge"):
            self._has_failed = True
            say(f"The game is paused. {self._agent.advice}")


def _checked(text: str | bytes) -> Json:
    message: Json = json.loads(text)
    if message["type"] == "error":
        if message["code"] in relay.PASSING_ERRORS:
            raise ConnectionError(message["message"])
        raise InputError("%s", message["message"])
    return message
