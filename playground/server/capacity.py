"""How many connections one process can hold, given the system's limit on open files."""

import contextlib
import selectors
import sys
from dataclasses import dataclass
from typing import Self

# macOS calls its hard limit infinite, and refuses more than kern.maxfilesperproc.
_WANTED_FILES = (65_536, 10_240, 4096, 1024)
# Each turn of the loop looks at every socket, so more would slow all of them down.
_FILES_WITH_SELECT = 1024
_OWN_FILES = 32  # Logs, locks, listeners, the threads' databases and pipes to child processes
_FILES_OF_A_REQUEST = 3  # The database, its log, and an upload or a static file
_SPARE_SOCKETS = 8

SOCKETS_OF_A_STUDENT = 2
"""One to the room, and one to the game."""


@dataclass(frozen=True)
class Capacity:
    connections: int
    """How many may be open. Further ones wait in the system's backlog."""
    requests: int
    """How many are answered at once. Further ones wait their turn."""

    @classmethod
    def of_this_process(cls) -> Self:
        files = raise_file_limit()
        return cls.for_files(min(files, _FILES_WITH_SELECT) if has_only_select() else files)

    @classmethod
    def for_files(cls, files: int) -> Self:
        requests = max(2, files // 16)
        return cls(max(16, files - _OWN_FILES - _FILES_OF_A_REQUEST * requests), requests)

    @property
    def kept_alive(self) -> int:
        """With more connections than this, idle ones are closed."""
        return self.connections // 2

    @property
    def sockets(self) -> int:
        """How many may be WebSockets. The rest stay free for pages, if only for a refusal."""
        return self.connections - self.connections // 8

    @property
    def sockets_for_newcomers(self) -> int:
        """The rest is for hosts, and for pages that open before the last one has closed."""
        return self.sockets - _SPARE_SOCKETS


def has_only_select() -> bool:
    """Whether the system can watch sockets only with select(), as Windows does."""
    return issubclass(selectors.DefaultSelector, selectors.SelectSelector)


def raise_file_limit() -> int:
    """As far as the system allows, for this process and its later children. Gives the limit."""
    if sys.platform == "win32":
        return _WANTED_FILES[0]  # Sockets do not count as files there.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _WANTED_FILES[0]
    for wanted in _WANTED_FILES:
        files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if files > soft:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
                return files
    return soft
