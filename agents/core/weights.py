"""Weight files: versioned arrays with their recipe, seed and measured strength. Never pickle."""

import errno
import functools
import math
import tokenize
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from agents.core.files import replace_durably
from games.core import InputError, Json
from games.core.errors import quoted
from games.core.files import unpacked_size
from games.core.phrases import Numeral

Loaded = TypeVar("Loaded")

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 4 << 30
MAX_ARRAYS = 2000
_MAX_HEADER_BYTES = 1 << 20
_HEADER = "header.json"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    KeyError,
    ValueError,
    EOFError,
    RuntimeError,
    # NumPy reads an array's header as Python.
    SyntaxError,
    TypeError,
    tokenize.TokenError,
)


@dataclass(frozen=True)
class WeightFile:
    """`kind` names the arrays' layout with its version, such as "backgammon-network/1"."""

    kind: str
    arrays: dict[str, NDArray[Any]]
    recipe: Json = field(default_factory=dict)
    seed: int = 0
    strength: Json = field(default_factory=dict)


class _Header(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
    kind: str = ""
    recipe: Json = {}
    seed: int = 0
    strength: Json = {}


def save_weights(weights: WeightFile, path: Path, *, compress: bool = True) -> None:
    """Replace `path` in one step, so that a crash or a power cut leaves the old file whole."""
    header = _Header(FORMAT_VERSION, weights.kind, weights.recipe, weights.seed, weights.strength)
    partial = path.with_name(path.name + ".partial")
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    try:
        with zipfile.ZipFile(partial, "w", method) as archive:
            with archive.open(_HEADER, "w") as member:
                member.write(msgspec.json.encode(header))
            for name, array in weights.arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, array, allow_pickle=False)
        replace_durably(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def load_weights(path: Path, kind: str | None = None) -> WeightFile:
    """Read a weight file, of this `kind` if one is given. Raises InputError."""
    try:
        with zipfile.ZipFile(path) as archive:
            header = _read_header(archive, kind)
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            arrays = {name.removesuffix(".npy"): _read_array(archive, name) for name in names}
    except InputError as error:
        raise InputError("%(path)s %(error)s", path=path, error=error) from None
    except MemoryError:
        raise InputError("%(path)s is damaged, or too large for the memory", path=path) from None
    except (OSError, *_DAMAGE) as error:
        raise _unreadable(path, error) from None
    return WeightFile(header.kind, arrays, header.recipe, header.seed, header.strength)


def cached_by_file(files: int) -> Callable[[Callable[[Path], Loaded]], Callable[[Path], Loaded]]:
    """Keeps what a function makes of the latest few `files`, for as long as each is unchanged."""

    def decorate(load: Callable[[Path], Loaded]) -> Callable[[Path], Loaded]:
        cached = functools.lru_cache(files)(lambda path, _changed_at: load(path))

        def load_cached(path: Path) -> Loaded:
            try:
                changed_at = path.stat().st_mtime_ns
            except OSError as error:
                raise _unreadable(path, error) from None
            return cached(path.resolve(), changed_at)

        return load_cached

    return decorate


def _unreadable(path: Path, error: Exception) -> InputError:
    # EINVAL comes from zipfile, which follows a damaged offset.
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        return InputError("cannot read %(path)s: %(strerror)s", path=path, strerror=error.strerror)
    return InputError("%(path)s is not a Playground weight file, or is damaged", path=path)


def _read_header(archive: zipfile.ZipFile, kind: str | None) -> _Header:
    if unpacked_size(archive) > MAX_UNPACKED_BYTES:
        raise InputError("unpacks to more than %s GiB", MAX_UNPACKED_BYTES >> 30)
    if len(archive.infolist()) > MAX_ARRAYS + 1:
        raise InputError("has more than %(max_arrays)s arrays", max_arrays=Numeral(MAX_ARRAYS))
    with archive.open(_HEADER) as member:
        header = msgspec.json.decode(member.read(_MAX_HEADER_BYTES), type=_Header)
    if header.version != FORMAT_VERSION:
        raise InputError("has format version %s; upgrade Playground to read it", header.version)
    if kind is not None and header.kind != kind:
        raise InputError(
            "holds %(kind)s, not %(wanted)s", kind=quoted(header.kind), wanted=repr(kind)
        )
    return header


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(name) as member:
        if np.lib.format.read_magic(member) != (1, 0):
            raise ValueError("only headers too long for any of our arrays have another version")
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        # NumPy allocates what the header claims before it reads anything, and even an empty
        # array can have countless rows.
        claimed = math.prod(max(abs(side), 1) for side in shape) * max(dtype.itemsize, 1)
        if claimed > archive.getinfo(name).file_size:
            raise EOFError(name)
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)
