"""Compiles Numba kernels into a cache that cannot go stale.

Numba notices only changes to a kernel's own file, so a cached caller would keep an edited
helper's old code. Here the cache folder is named after all sources that a kernel may reach.
"""

import contextlib
import hashlib
import importlib.util
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast, overload

import numba
import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Widens a small integer, and spares a kernel from compiling again for each literal argument."""

LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
"""Options for kernels that never allocate: they are spared reference counting on every call."""

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_decorating = threading.Lock()


class KernelCompiler:
    """A decorator like `numba.njit`, cached and without the GIL.

    `packages` names the package that defines the kernels and each one whose kernels they call:

        kernel = KernelCompiler("agents.backgammon", "games.backgammon")

        @kernel
        def pips(side): ...

        @kernel(fastmath=True)
        def layer(inputs, weights): ...
    """

    def __init__(self, *packages: str) -> None:
        self._folder = cache_folder(*packages)

    @overload
    def __call__(self, function: Function, /) -> Function: ...

    @overload
    def __call__(self, /, **options: Any) -> Callable[[Function], Function]: ...

    def __call__(self, function: Any = None, /, **options: Any) -> Any:
        if function is None:
            return lambda function: self._compile(function, options)
        return self._compile(function, options)

    def _compile(self, function: Function, options: dict[str, Any]) -> Any:
        # Numba reads this global once per function, at the moment it is decorated.
        with _decorating:
            shared_folder = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(self._folder or "")
            try:
                usual = {"nogil": True, "cache": self._folder is not None}
                return numba.njit(**usual | options)(function)
            finally:
                numba.config.CACHE_DIR = shared_folder


class Decorator(Protocol):
    def __call__(self, function: Function, /) -> Function: ...


class LeanDecorators(NamedTuple):
    kernel: Decorator
    inner: Decorator
    """For kernels that only other kernels call. They compile faster; Python must not call them."""
    inlined: Decorator
    """An inner kernel that LLVM copies into its callers."""
    pasted: Decorator
    """For links in a long chain of calls: each kernel compiles all that it calls once more."""


def lean_decorators(*packages: str) -> LeanDecorators:
    """For a package whose kernels never allocate. `packages` are as for `KernelCompiler`."""
    compiler = KernelCompiler(*packages)
    return LeanDecorators(
        compiler(**LEAN),
        compiler(**LEAN, no_cpython_wrapper=True),
        compiler(**LEAN, no_cpython_wrapper=True, forceinline=True),
        compiler(**LEAN, inline="always"),
    )


def cache_folder(*packages: str) -> Path | None:
    """A folder that belongs to these packages' present sources, if one can be written."""
    folder = _cache_root() / f"{packages[0]}-{_fingerprint(packages)}"
    with contextlib.suppress(OSError):
        if not folder.exists():
            _remove_unused(folder.parent)
    return _writable(folder)


def _cache_root() -> Path:
    chosen = os.environ.get("PLAYGROUND_CACHE_DIR")
    return Path(chosen or platformdirs.user_cache_dir("playground", appauthor=False)) / "kernels"


def _fingerprint(packages: tuple[str, ...]) -> str:
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for package in packages:
        spec = importlib.util.find_spec(package)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(package)
        for source in sorted(Path(spec.origin).parent.rglob("*.py")):
            # Numba also compiles anew for a file that was moved or touched.
            digest.update(os.fsencode(f"{source} {source.stat().st_mtime_ns}"))
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _remove_unused(root: Path) -> None:
    for folder in root.iterdir():
        if time.time() - folder.stat().st_mtime > _KEEP_UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _writable(folder: Path) -> Path | None:
    """The folder, or None on a read-only machine, where each process compiles for itself."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    return folder
