"""A site on loopback for one board, in a process and a data folder of its own.

So it can serve a game's file, whatever else is running, and no function runs in a server.
"""

import contextlib
import itertools
import os
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from games.core import InputError
from playground.common.network import LOOPBACK
from playground.common.paths import data_folder
from playground.jobs.worker import watch_input

_FIRST_PORT = 8100
_PORTS_TRIED = 100
_STOP_SECONDS = 15
_SERVER = (
    f"from {__name__} import stop_when_input_ends; stop_when_input_ends(); "
    "from playground.__main__ import main; main()"
)
_OF_ANOTHER_SITE = (
    "DATABASE_URL",
    "REDIS_URL",
    "PLAYGROUND_URL",
    "PLAYGROUND_HOSTS",
    "PLAYGROUND_LAN",
    "PLAYGROUND_LOG",
)

# Ctrl+C, and a notebook's interrupt, are for the author's process to handle.
if sys.platform == "win32":
    _OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_GROUP = 0


class OwnSite:
    """It ends with this process at the latest."""

    def __init__(self, game_file: Path | None, port: int | None) -> None:
        """Returns once it serves. Raises InputError."""
        number, folder, self._lock = _free_folder()
        port = port or _free_port(_FIRST_PORT + number)
        self.url = f"http://{LOOPBACK}:{port}"
        options = [
            "--no-browser",
            "--port",
            str(port),
            *(["--game", str(game_file)] * bool(game_file)),
        ]
        environment = {key: text for key, text in os.environ.items() if key not in _OF_ANOTHER_SITE}
        with (log := folder / "server.log").open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _SERVER, *options],
                cwd=Path(__file__).parents[3],
                env=environment | {"PLAYGROUND_DATA_DIR": str(folder), "PYTHONUTF8": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
                creationflags=_OWN_GROUP,
            )
        assert self._process.stdout
        if not any(line.startswith(b"Playground is at") for line in self._process.stdout):
            self.stop()
            *_earlier, last = ["the site stopped", *log.read_text("utf-8", "replace").splitlines()]
            raise InputError("%s", last.removeprefix("playground: "))

    def stop(self) -> None:
        try:
            self._process.communicate(timeout=_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._lock.release()


def stop_when_input_ends() -> None:
    """In the site's process. Its input is a pipe from the process that started it."""
    closed = watch_input()

    def stop_then() -> None:
        closed.wait()
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=stop_then, daemon=True).start()


def _free_folder() -> tuple[int, Path, FileLock]:
    """The first that no other board uses. It keeps its games for the next one."""
    for number in itertools.count():
        folder = data_folder() / "play" / str(number + 1)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(folder / "play.lock", thread_local=False)
        with contextlib.suppress(Timeout):
            lock.acquire(timeout=0)
            return number, folder, lock
    raise AssertionError


def _free_port(first: int) -> int:
    """The same as last time, if possible, so that a board that is still open goes on."""
    for port in range(first, first + _PORTS_TRIED):
        with contextlib.suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    raise InputError("found no free port; choose one with --port")
