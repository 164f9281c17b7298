"""Notices damage to a cache's files before a library reads them."""

import contextlib
import hashlib
from dataclasses import dataclass
from pathlib import Path

_SUFFIX = ".sha256"


@dataclass(frozen=True)
class CacheEntry:
    """The files in `folder` whose names start with `prefix`, and a checksum beside them.

    Whoever fills the cache must be able to make the files again once they are gone.
    """

    folder: Path
    prefix: str

    def seal(self) -> None:
        """Accept the files as they are now. Where that fails, they will count as damaged."""
        with contextlib.suppress(OSError):
            self._checksum_file.write_bytes(self._checksum())

    def is_intact(self) -> bool:
        try:
            return self._checksum_file.read_bytes() == self._checksum()
        except OSError:
            return False

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            for file in (self._checksum_file, *self._files()):
                file.unlink(missing_ok=True)

    @property
    def _checksum_file(self) -> Path:
        return self.folder / f"{self.prefix}{_SUFFIX}"

    def _files(self) -> list[Path]:
        """Not the temporary ones, which another process is still writing."""
        names = sorted(file.name for file in self.folder.iterdir())
        return [
            self.folder / name
            for name in names
            if name.startswith(self.prefix) and not name.endswith(_SUFFIX) and ".tmp." not in name
        ]

    def _checksum(self) -> bytes:
        digest = hashlib.sha256()
        for file in self._files():
            digest.update(file.name.encode())
            digest.update(file.read_bytes())
        return digest.hexdigest().encode()


def sealed_entries(root: Path) -> list[CacheEntry]:
    """In `root` and all folders below it."""
    files = root.rglob(f"*{_SUFFIX}")
    return [CacheEntry(file.parent, file.name.removesuffix(_SUFFIX)) for file in files]
