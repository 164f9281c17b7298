"""Puts a finished file in its place, so that even a power cut leaves the old one or the new."""

import contextlib
import os
import sys
from pathlib import Path


def replace_durably(finished: Path, path: Path) -> None:
    """Returns once `path` is on the disk. Raises OSError."""
    with finished.open("r+b") as file:
        _sync(file.fileno())
    finished.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Stores the names in it. Windows and some network drives offer no such thing."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's cache.
        import fcntl

        with contextlib.suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
