"""Where weights and checkpoints lie, and how much room they may take."""

import contextlib
import shutil
import time
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from playground.lab import limits
from playground.lab.models import Run, Snapshot
from playground.live.errors import Refusal


def run_folder(run_id: str) -> Path:
    return _root() / "runs" / run_id


def snapshot_path(snapshot: Snapshot) -> Path:
    return run_folder(snapshot.run_id) / f"snapshot-{snapshot.point}.npz"


def checkpoint_path(run_id: str, point: int) -> Path:
    return run_folder(run_id) / f"checkpoint-{point}.npz"


def checkpoints(run_id: str) -> list[int]:
    """The points at which there is one, in order."""
    found = run_folder(run_id).glob("checkpoint-*.npz")
    return sorted(int(path.stem.removeprefix("checkpoint-")) for path in found)


def remove_checkpoints(run_id: str, but: int | None = None) -> None:
    for point in checkpoints(run_id):
        if point != but:
            checkpoint_path(run_id, point).unlink(missing_ok=True)


def player_path(snapshot_id: str) -> Path:
    """A copy, so that games against a snapshot outlast its run."""
    return _root() / "players" / f"{snapshot_id}.npz"


def remove_folder(run_id: str) -> None:
    shutil.rmtree(run_folder(run_id), ignore_errors=True)


def remove_with_run(instance: Run, **_signal: Any) -> None:
    run_id = instance.id
    transaction.on_commit(lambda: remove_folder(run_id))


def used_bytes() -> int:
    total = 0
    for path in _root().rglob("*.npz"):
        with contextlib.suppress(FileNotFoundError):
            total += path.stat().st_size
    return total


def require_space() -> None:
    """Raises Refusal."""
    oldest = time.time() - limits.PLAYER_DAYS * 24 * 3600
    for path in (_root() / "players").glob("*.npz"):
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_mtime < oldest:
                path.unlink()
    if used_bytes() >= limits.DISK_BYTES:
        sentence = _("The lab has filled its %d MB of disk. Delete some runs first.")
        raise Refusal("full", sentence % (limits.DISK_BYTES // 10**6))


def _root() -> Path:
    return Path(settings.DATA_DIR) / "lab"
