"""Gets Pyodide, which runs Python in browsers, into the data folder.

With DATABASE_URL the database has it too, and each server takes its own copy from there.
Otherwise this imports no Django.
"""

import functools
import gzip
import hashlib
import http.client
import os
import shutil
import ssl
import urllib.request
import zlib
from pathlib import Path

import truststore
from filelock import FileLock

from games.core import InputError

VERSION = "0.29.5"
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide-lock.json": "14d2c2dba101277999e17135e653d8f15389ad1437f53eae213bf0c3cdff723d",
    "pyodide.js": "7f832a350240263d9946a9c3c877f7bcdab6c37d6dc65f72cd3be5905dca62dd",
    "pyodide.asm.js": "356c42f69e1695397e9d8670bd3c2e678248cde76e18bdae1731e848537b47d7",
    "pyodide.asm.wasm": "54309a5a2cfd757b1f0fdbc9093c92503f7b341500110329d932487183912718",
    "python_stdlib.zip": "831fd1e535084b972f87c6a35275de3d236efd5166f5e77ce89497710635e73c",
}
"""SHA-256 of the files of the npm package."""

_MAX_FILE_BYTES = 16 << 20
_SILENT_SECONDS = 30


def usual_source() -> str:
    return os.environ.get("PLAYGROUND_PYODIDE") or CDN


def stored(data: Path, name: str) -> Path:
    """Compressed, as it is sent."""
    return data / "pyodide" / VERSION / f"{name}.gz"


def is_installed(data: Path) -> bool:
    """It may query the database, so never call it on the event loop."""
    return all(_is_whole(stored(data, name)) or _take_shared(data, name) for name in HASHES)


def install(data: Path, source: str) -> None:
    """From a web address or a folder. What an earlier try got is kept. Raises InputError."""
    folder = stored(data, "").parent
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            for name in HASHES:
                if not _is_whole(stored(data, name)):
                    packed = gzip.compress(_verified(source, name), compresslevel=6)
                    (folder / "part").write_bytes(packed)
                    (folder / "part").replace(stored(data, name))
        if _is_shared():
            _share(data)
    except OSError as error:
        raise InputError(
            "cannot write to %(folder)s: %(strerror)s", folder=folder, strerror=error.strerror
        ) from None


def _is_whole(file: Path) -> bool:
    """A damaged file counts as missing, and so is got again."""
    try:
        return _unpacks(file, file.stat().st_mtime_ns)
    except OSError:
        return False


@functools.lru_cache(maxsize=32)
def _unpacks(file: Path, _changed_at: int) -> bool:
    try:
        return bool(gzip.decompress(file.read_bytes()))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False


def _is_shared() -> bool:
    return bool(os.environ.get("DATABASE_URL", "").strip())


def _stored_name(name: str) -> str:
    return stored(Path(), name).as_posix()


def _share(data: Path) -> None:
    from playground.storage.startup import open_site

    open_site()

    from django.db import DatabaseError

    from playground.storage.files import DatabaseStore

    try:
        for name in HASHES:
            DatabaseStore(data / "cache").put(_stored_name(name), stored(data, name))
    except DatabaseError as error:
        raise InputError("cannot store Pyodide in the database: %(error)s", error=error) from None


def _take_shared(data: Path, name: str) -> bool:
    if not _is_shared():
        return False

    from playground.storage.files import FolderStore, file_store, temporary_file

    try:
        if not (shared := file_store().path(_stored_name(name))).is_file():
            return False
        with temporary_file() as copy:
            shutil.copyfile(shared, copy)
            FolderStore(data).put(_stored_name(name), copy)
    except OSError:  # With a full disk, pages go on without Python.
        return False
    return True


def _verified(source: str, name: str) -> bytes:
    try:
        content = _read(source, name)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", None) or getattr(error, "strerror", None) or error
        raise InputError(
            "cannot get %(name)s from %(source)s: %(cause)s", name=name, source=source, cause=cause
        ) from None
    if hashlib.sha256(content).hexdigest() != HASHES[name]:
        raise InputError(
            "%(name)s from %(source)s is not that of Pyodide %(version)s: its hash differs",
            name=name,
            source=source,
            version=VERSION,
        )
    return content


def _read(source: str, name: str) -> bytes:
    if source.startswith(("http://", "https://")):
        # The system's certificates: python.org's Python for macOS has none of its own.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        address = f"{source.rstrip('/')}/{name}"
        file = urllib.request.urlopen(address, timeout=_SILENT_SECONDS, context=context)
    else:
        file = (Path(source).expanduser() / name).open("rb")
    with file:
        return bytes(file.read(_MAX_FILE_BYTES))
