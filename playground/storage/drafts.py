"""Files that are still being written."""

import contextlib
import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

_ABANDONED_SECONDS = 3600


@contextlib.contextmanager
def draft() -> Iterator[Path]:
    """A free path in the data folder. What is still there afterwards is deleted."""
    folder = Path(settings.DATA_DIR) / "drafts"
    folder.mkdir(exist_ok=True)
    for path, facts in files_under(folder):
        if facts.st_mtime < time.time() - _ABANDONED_SECONDS:  # by a process that was killed
            path.unlink(missing_ok=True)
    path = folder / secrets.token_hex(10)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def files_under(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Without those that another process deletes meanwhile."""
    for parent, _folders, names in os.walk(folder):
        for path in map(Path(parent).joinpath, names):
            with contextlib.suppress(FileNotFoundError):
                yield path, path.stat()
