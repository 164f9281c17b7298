"""Where the site keeps files: its data folder, or with DATABASE_URL the database.

A name is a relative path with slashes. A file appears whole or not at all, and is on the disk
once `put` has returned.
"""

import contextlib
import functools
import hashlib
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from agents.core.files import replace_durably, sync_folder
from playground.storage.models import Piece, StoredFile
from playground.storage.transactions import locked_transaction

CACHE_BYTES = 500_000_000
"""Of copies in a process's data folder, besides those of the last minute."""

_PIECE_BYTES = 1 << 20
_IN_USE_SECONDS = 60

_ABANDONED_SECONDS = 3600


class FileInfo(NamedTuple):
    name: str
    size: int
    used: datetime


class FileStore(Protocol):
    def put(self, name: str, source: Path) -> None:
        """`source` is a `temporary_file`, and may be gone afterwards. Raises OSError."""

    def copy(self, name: str, new_name: str) -> None:
        """Raises OSError."""

    def path(self, name: str) -> Path:
        """Read it at once: it may be a cached copy. It is missing if `name` is. Raises OSError."""

    def has(self, name: str) -> bool: ...

    def list_files(self, folder: str) -> list[FileInfo]:
        """With those in its subfolders."""

    def touch(self, name: str) -> None:
        """Marks it as used now, if it is there."""

    def remove(self, name: str) -> None:
        """A file or a folder, if it is there, and unless the transaction is rolled back."""


def file_store() -> FileStore:
    folder = Path(settings.DATA_DIR)
    return DatabaseStore(folder / "cache") if settings.DATABASE_URL else FolderStore(folder)


class FolderStore:
    def __init__(self, root: Path) -> None:
        self._root = root

    def put(self, name: str, source: Path) -> None:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        replace_durably(source, self.path(name))
        for folder in Path(name).parents[1:]:  # Its folders may be new too.
            sync_folder(self._root / folder)

    def copy(self, name: str, new_name: str) -> None:
        with temporary_file() as copy:
            shutil.copyfile(self.path(name), copy)
            self.put(new_name, copy)

    def path(self, name: str) -> Path:
        return self._root / name

    def has(self, name: str) -> bool:
        return self.path(name).is_file()

    def list_files(self, folder: str) -> list[FileInfo]:
        return [
            FileInfo(
                path.relative_to(self._root).as_posix(),
                facts.st_size,
                datetime.fromtimestamp(facts.st_mtime, UTC),
            )
            for path, facts in _files_under(self.path(folder))
        ]

    def touch(self, name: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            os.utime(self.path(name))

    def remove(self, name: str) -> None:
        transaction.on_commit(functools.partial(_delete, self.path(name)))


class DatabaseStore:
    """Readers get a copy in `cache`, named by its hash, so no copy is ever out of date."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache

    def put(self, name: str, source: Path) -> None:
        """Leaves `source` as it is."""
        with source.open("rb") as file:
            digest, size = hashlib.file_digest(file, "sha256").hexdigest(), file.tell()
            file.seek(0)
            with locked_transaction(f"file {name}"):
                StoredFile.objects.filter(name=name).delete()
                stored = StoredFile.objects.create(name=name, size=size, digest=digest)
                for number, piece in enumerate(iter(lambda: file.read(_PIECE_BYTES), b"")):
                    stored.pieces.create(number=number, packed=zlib.compress(piece, 1))

    def copy(self, name: str, new_name: str) -> None:
        self.put(new_name, self.path(name))

    def path(self, name: str) -> Path:
        if not (stored := StoredFile.objects.filter(name=name).first()):
            return self._cache / "missing"
        path = self._cache / stored.digest
        with contextlib.suppress(FileNotFoundError):
            os.utime(path)
            # A power cut may have left less, or something else.
            if path.stat().st_size == stored.size and _has_its_hash(path):
                return path
        self._make_room(stored.size)
        with temporary_file() as copy:
            with copy.open("wb") as file:
                file.writelines(pieces_of(stored))
            if copy.stat().st_size == stored.size:  # Or else it was removed meanwhile.
                self._cache.mkdir(exist_ok=True)
                # Windows refuses if another thread was quicker, and is reading its copy.
                with contextlib.suppress(PermissionError):
                    copy.replace(path)
        return path

    def has(self, name: str) -> bool:
        return StoredFile.objects.filter(name=name).exists()

    def list_files(self, folder: str) -> list[FileInfo]:
        found = StoredFile.objects.filter(name__startswith=f"{folder}/")
        return [FileInfo(*row) for row in found.values_list(*FileInfo._fields)]

    def touch(self, name: str) -> None:
        StoredFile.objects.filter(name=name).update(used=timezone.now())

    def remove(self, name: str) -> None:
        files = StoredFile.objects
        (files.filter(name=name) | files.filter(name__startswith=f"{name}/")).delete()

    def _make_room(self, needed: int) -> None:
        copies = sorted(_files_under(self._cache), key=lambda each: each[1].st_mtime)
        excess = sum(facts.st_size for _path, facts in copies) + needed - CACHE_BYTES
        for path, facts in copies:
            if excess > 0 and facts.st_mtime < time.time() - _IN_USE_SECONDS:
                _delete(path)
                excess -= facts.st_size


def _has_its_hash(copy: Path) -> bool:
    """Reads a whole copy only once in a process."""
    try:
        _check_hash(copy)
    except ValueError:
        return False
    return True


@functools.lru_cache(maxsize=1024)  # It keeps no failure.
def _check_hash(copy: Path) -> None:
    with copy.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != copy.name:
            raise ValueError(copy)


def pieces_of(stored: StoredFile) -> Iterator[bytes]:
    """One query for each, so that a large file is never in memory."""
    pieces = Piece.objects.filter(file=stored).values_list("packed", flat=True)
    for number in range(-(-stored.size // _PIECE_BYTES)):
        yield from map(zlib.decompress, pieces.filter(number=number))


@contextlib.contextmanager
def temporary_connection() -> Iterator[None]:
    """For a thread that serves no request, and so would keep its connection for good."""
    had_one = connection.connection is not None
    try:
        yield
    finally:
        if not had_one:
            connection.close()


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with contextlib.suppress(OSError):
        path.unlink()


@contextlib.contextmanager
def temporary_file() -> Iterator[Path]:
    """A free path in the data folder. What is still there afterwards is deleted."""
    folder = Path(settings.DATA_DIR) / "drafts"
    folder.mkdir(exist_ok=True)
    for path, facts in _files_under(folder):
        if facts.st_mtime < time.time() - _ABANDONED_SECONDS:  # by a process that was killed
            path.unlink(missing_ok=True)
    path = folder / secrets.token_hex(10)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def _files_under(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Without those that another process deletes meanwhile."""
    for parent, _folders, names in os.walk(folder):
        for path in map(Path(parent).joinpath, names):
            with contextlib.suppress(FileNotFoundError):
                yield path, path.stat()
