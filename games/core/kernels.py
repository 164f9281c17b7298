"""Compiles Numba kernels into a cache that cannot go stale, and that heals when damaged.

Numba notices only changes to a kernel's own file, so a cached caller would keep an edited
helper's old code. Here the cache folder is named after the text of all sources that a kernel may
reach, so moving or reinstalling them compiles nothing.
Numba also runs whatever it finds in a cached file, so each is first held to a checksum.
"""

import contextlib
import hashlib
import importlib.util
import os
import pickle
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
from numba.core.caching import UserProvidedCacheLocator

from games.core.checksums import CacheEntry, sealed_entries

Function = TypeVar("Function", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Widens a small integer, and spares a kernel from compiling again for each literal argument."""

LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
"""Options for kernels that never allocate: they are spared reference counting on every call."""

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_decorating = threading.Lock()


class KernelCompiler:
    """A decorator like `numba.njit`, cached and without the GIL.

    `packages` names the package or module that defines the kernels, and each one that they call:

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
        if self._folder is None or numba.config.DISABLE_JIT:
            return numba.njit(**{"nogil": True} | options)(function)
        options = {"nogil": True, "cache": True} | options
        # Given a signature, Numba would read the cache at once, unchecked.
        signature = options.pop("signature_or_function", None)
        # Numba reads these globals once per function, at the moment it is decorated.
        with _decorating:
            shared = numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES
            numba.config.CACHE_DIR = str(self._folder)
            numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{PackageLocator.__name__}"
            try:
                kernel = numba.njit(**options)(function)
            finally:
                numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES = shared
        if options["cache"]:
            _check_cache_before_use(kernel)
        if signature is not None:
            kernel.compile(signature)
            kernel.disable_compile()
        return kernel


class PackageLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Files a kernel under its package's name, where Numba would use its file's path and date."""

    def __init__(self, function: Any, file: str) -> None:
        super().__init__(function, file)
        package = function.__globals__.get("__package__") or ""
        self._folder = str(Path(numba.config.CACHE_DIR, package.replace(".", "_")))

    def get_cache_path(self) -> str:
        return self._folder

    def get_source_stamp(self) -> tuple[int, int]:
        return 0, 0


def _check_cache_before_use(kernel: Any) -> None:
    """Numba calls `compile` to load a kernel too, and compiles one anew whose files are gone."""
    load_or_compile, function = kernel.compile, kernel.py_func
    name = function.__qualname__.replace("<", "").replace(">", "")
    module = Path(function.__code__.co_filename).stem
    entry = CacheEntry(Path(kernel.stats.cache_path), f"{module}.{name}-")

    def compile_checked(signature: Any) -> Any:
        if signature in kernel.signatures:
            return load_or_compile(signature)
        if not entry.is_intact():
            entry.discard()
        misses = kernel.stats.cache_misses.total()
        try:
            compiled = load_or_compile(signature)
        except (OSError, EOFError, pickle.UnpicklingError):
            # If only saving has failed, as on a full disk, the kernel is in memory by now.
            entry.discard()
            compiled = load_or_compile(signature)
        if kernel.stats.cache_misses.total() > misses:
            entry.seal()
        return compiled

    kernel.compile = compile_checked


class Decorator(Protocol):
    def __call__(self, function: Function, /) -> Function: ...


class LeanDecorators(NamedTuple):
    kernel: Decorator
    inner: Decorator
    """For kernels that only other kernels call. They compile faster; Python must not call them."""
    inlined: Decorator
    """An inner kernel that LLVM copies into its callers."""
    inlined_early: Decorator
    """One that Numba copies before compiling. In a long chain of calls, that compiles faster."""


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


def discard_damaged_kernels() -> bool:
    """Check the whole cache now, not each kernel when it is needed. True if any was damaged."""
    try:
        damaged = [entry for entry in sealed_entries(_cache_root()) if not entry.is_intact()]
    except OSError:  # A folder was removed meanwhile.
        return True
    for entry in damaged:
        entry.discard()
    return bool(damaged)


def _cache_root() -> Path:
    chosen = os.environ.get("PLAYGROUND_CACHE_DIR")
    return Path(chosen or platformdirs.user_cache_dir("playground", appauthor=False)) / "kernels"


def _fingerprint(packages: tuple[str, ...]) -> str:
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for package in packages:
        spec = importlib.util.find_spec(package)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(package)
        origin = Path(spec.origin)
        for source in sorted(origin.parent.rglob("*.py")) if spec.parent == package else [origin]:
            digest.update(os.fsencode(source.relative_to(origin.parent)))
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
