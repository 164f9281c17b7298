"""The names of weights and checkpoints in the file store, and how much room they may take.

Read a path from here at once: it may be that of a cached copy.
"""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone

from games.core.phrases import Phrase
from playground.common.errors import Refusal
from playground.lab import limits
from playground.lab.models import Run, Snapshot
from playground.storage.files import file_store

_ROOT = "lab"
_PLAYERS = f"{_ROOT}/players"


def snapshot_path(snapshot: Snapshot) -> Path:
    return file_store().path(_snapshot(snapshot))


def store_snapshot(snapshot: Snapshot, source: Path) -> None:
    file_store().put(_snapshot(snapshot), source)


def checkpoint_path(run_id: str, point: int) -> Path:
    return file_store().path(_checkpoint(run_id, point))


def store_checkpoint(run_id: str, point: int, source: Path) -> None:
    """In place of the run's others."""
    file_store().put(_checkpoint(run_id, point), source)
    remove_checkpoints(run_id, but=point)


def checkpoints(run_id: str) -> list[int]:
    """The points at which there is one, in order."""
    names = (entry.name for entry in file_store().list_files(_folder(run_id)))
    found = (re.search(r"/checkpoint-(\d+)\.npz$", name) for name in names)
    return sorted(int(match[1]) for match in found if match)


def remove_checkpoints(run_id: str, but: int | None = None) -> None:
    for point in checkpoints(run_id):
        if point != but:
            file_store().remove(_checkpoint(run_id, point))


def player_path(snapshot_id: str) -> Path:
    """Also puts off the player's expiry."""
    file_store().touch(_player(snapshot_id))
    return file_store().path(_player(snapshot_id))


def has_player(snapshot_id: str) -> bool:
    return file_store().has(_player(snapshot_id))


def store_player(snapshot: Snapshot) -> None:
    """A copy, so that games against a snapshot outlast its run."""
    file_store().copy(_snapshot(snapshot), _player(snapshot.id))


def remove_with_run(instance: Run, **_signal: Any) -> None:
    # First, so that the worker adds no point or file while the others are being deleted.
    Run.objects.filter(id=instance.id).update(writer="")
    file_store().remove(_folder(instance.id))


def used_bytes() -> int:
    return sum(entry.size for entry in file_store().list_files(_ROOT))


def require_space() -> None:
    """Raises Refusal."""
    store, total = file_store(), 0
    oldest = timezone.now() - timedelta(days=limits.PLAYER_DAYS)
    for entry in store.list_files(_ROOT):
        if entry.name.startswith(_PLAYERS) and entry.used < oldest:
            store.remove(entry.name)
        else:
            total += entry.size
    if total >= limits.DISK_BYTES:
        sentence = Phrase(
            "The lab has filled its %d MB of disk. Delete some runs first.",
            limits.DISK_BYTES // 10**6,
        )
        raise Refusal("full", sentence)


def _folder(run_id: str) -> str:
    return f"{_ROOT}/runs/{run_id}"


def _snapshot(snapshot: Snapshot) -> str:
    return f"{_folder(snapshot.run_id)}/snapshot-{snapshot.point}.npz"


def _checkpoint(run_id: str, point: int) -> str:
    return f"{_folder(run_id)}/checkpoint-{point}.npz"


def _player(snapshot_id: str) -> str:
    return f"{_PLAYERS}/{snapshot_id}.npz"
