"""A full disk for chosen processes alone: their limit on the size of files is set to nothing."""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence

import psutil

CAN_FILL = hasattr(psutil, "RLIMIT_FSIZE") and bool(shutil.which("prlimit"))


@contextlib.contextmanager
def full_disk(pids: Sequence[int]) -> Iterator[None]:
    """Every write to a file fails in these processes and their children."""
    usual, _hard = psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
    try:
        _limit(pids, "0")
        yield
    finally:
        _limit(pids, "unlimited" if usual == psutil.RLIM_INFINITY else str(usual))


def _limit(pids: Sequence[int], size: str) -> None:
    """Parents go first, since a child that is born meanwhile inherits their limit."""
    for pid in pids:
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            # A process's own user may set its limits. Under root, PostgreSQL has another.
            user = parent.uids().real if os.getuid() == 0 else None
            _limit_one(pid, size, user)
            for child in parent.children(recursive=True):
                _limit_one(child.pid, size, user)


def _limit_one(pid: int, size: str, user: int | None) -> None:
    """This fails for a process that has just ended, so the drill tries a write to be sure."""
    command = ["prlimit", f"--pid={pid}", f"--fsize={size}:"]
    subprocess.run(command, user=user, capture_output=True, check=False)
