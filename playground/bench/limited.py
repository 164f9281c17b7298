"""`python -m playground.bench.limited LIMIT ARGUMENTS...` is `playground` under that limit."""

import importlib
import runpy
import select
import selectors
import sys
from typing import Any

MACOS_FILES = 256
WINDOWS_SOCKETS = 512


def limit_files(soft: int, hard: int | None = None) -> None:
    """As `ulimit -Sn`, and with `hard` as `ulimit -n`."""
    if sys.platform != "win32":
        import resource

        kept = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard or kept))


def cap_select() -> None:
    """Leaves only select(), which fails as in python.org's build. Call it before asyncio loads."""
    uncapped = select.select

    def capped(readers: Any, writers: Any, others: Any, timeout: float | None = None) -> Any:
        if max(len(readers), len(writers), len(others)) > WINDOWS_SOCKETS:
            raise ValueError("too many file descriptors in select()")
        return uncapped(readers, writers, others, timeout)

    vars(select)["select"] = capped
    for name in ("poll", "epoll", "devpoll", "kqueue"):
        vars(select).pop(name, None)
    importlib.reload(selectors)
    # Python 3.11 keeps it as an attribute of the class, where a function would become a method.
    for name, value in list(vars(selectors.SelectSelector).items()):
        if value is capped:
            setattr(selectors.SelectSelector, name, staticmethod(capped))


LIMITS = {
    "macos": lambda: limit_files(MACOS_FILES),
    "macos-hard": lambda: limit_files(MACOS_FILES, MACOS_FILES),
    "windows": cap_select,
}

if __name__ == "__main__":
    LIMITS[sys.argv.pop(1)]()
    runpy.run_module("playground", run_name="__main__")
