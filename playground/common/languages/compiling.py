"""Compiles the .po files into a cache named after their contents, so none can go stale.

Damaged files are compiled again.
"""

import atexit
import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from pathlib import Path

import platformdirs

from games.core.checksums import CacheEntry

SOURCES = Path(__file__).parent / "locale"

_KEEP_SECONDS = 30 * 24 * 3600


def compiled_locales(sources: Path = SOURCES) -> Path:
    """A folder for LOCALE_PATHS. Settings call this, so it uses no Django."""
    cache = os.environ.get("PLAYGROUND_CACHE_DIR")
    root = Path(cache or platformdirs.user_cache_dir("playground", appauthor=False)) / "languages"
    folder = root / _fingerprint(sources)
    try:
        if not all(entry.is_intact() for entry in _entries(sources, folder)):
            _add_to_cache(sources, folder)
        os.utime(folder)
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="playground-languages-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        _compile(sources, folder)
    return folder


def _fingerprint(sources: Path) -> str:
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for path in sorted(sources.rglob("*.po")):
        digest.update(path.relative_to(sources).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _add_to_cache(sources: Path, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    for old in folder.parent.iterdir():
        with contextlib.suppress(OSError):
            if time.time() - old.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(old)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        _compile(sources, draft := Path(scratch) / "draft")
        for entry in _entries(sources, draft):
            entry.seal()
        # File by file, since another process may be reading the same ones.
        for file in sorted(filter(Path.is_file, draft.rglob("*"))):
            target = folder / file.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)


def _entries(sources: Path, folder: Path) -> list[CacheEntry]:
    names = [path.relative_to(sources).with_suffix(".mo") for path in sources.rglob("*.po")]
    return [CacheEntry(folder / name.parent, name.name) for name in names]


def _compile(sources: Path, folder: Path) -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    folder.mkdir(exist_ok=True)
    for path in sources.rglob("*.po"):
        with path.open("rb") as source:
            catalog = read_po(source, abort_invalid=True)
        target = folder / path.relative_to(sources).with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as compiled:
            write_mo(compiled, catalog)
