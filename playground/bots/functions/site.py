"""A site on loopback for one board, in a process and a data folder of its own.

So it can serve a game's file, whatever else is running, and no function runs in a server.
"""

import contextlib
import itertools
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from games.core import InputError
from playground.common.paths import data_folder
from playground.jobs.worker import watch_input

_FIRST_PORT = 8100
_ANNOUNCEMENT = b"Playground is at "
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
        # The same port as last time, if possible, so that a board that is still open goes on.
        where = f"--port={port}" if port else f"--first-port={_FIRST_PORT + number}"
        options = ["--no-browser", where, *(["--game", str(game_file)] * bool(game_file))]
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
        said = next((line for line in self._process.stdout if line.startswith(_ANNOUNCEMENT)), None)
        if said is None:
            self.stop()
            *_earlier, last = ["the site stopped", *log.read_text("utf-8", "replace").splitlines()]
            raise InputError("%s", last.removeprefix("playground: "))
        self.url = said.removeprefix(_ANNOUNCEMENT).decode().strip().removesuffix("/")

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
