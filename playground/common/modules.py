"""The ES modules that a page will need, so that it can ask for all of them at once."""

import functools
import posixpath
import re
from pathlib import Path

from playground.common.paths import pages_folder

_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)


@functools.cache
def with_imports(*roots: str, static: Path | None = None) -> list[str]:
    """Paths under static/. A browser would find each level only after loading the one before."""
    found = list(roots)
    for name in found:
        text = ((static or pages_folder() / "static") / name).read_text("utf-8")
        for relative in _IMPORT.findall(text):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if path not in found:
                found.append(path)
    return found
