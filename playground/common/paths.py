"""The data folder and the keys in it. Settings import this, so it imports no Django."""

import contextlib
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock

from agents.core.files import replace_durably
from games.core import InputError
from playground.common.ids import grouped, new_code, read_code

_DATABASE = "playground.sqlite3"
_SECRET, _HOST = "secret-key", "host-key"
_SPARE = "secret-key.copy"
_LOSS_MARK = "secret-key.lost"
_SHORTEST_SECRET = 32
_HOST_KEY_LENGTH = 12
_LONGEST_HOST_KEY = 100  # As much as its form takes
_LONGEST_FILE = 4096


def pages_folder() -> Path:
    """Where templates/ and static/ are: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package if (package / "templates").is_dir() else package.parent


def data_folder() -> Path:
    chosen = os.environ.get("PLAYGROUND_DATA_DIR")
    default = platformdirs.user_data_dir("playground", appauthor=False)
    return Path(chosen or default).expanduser().resolve()


def real_place(folder: Path) -> Path:
    """Where a file manager finds it. The Microsoft Store's Python redirects what it writes."""
    database = folder / _DATABASE
    return folder.resolve() if database.is_symlink() else database.resolve().parent


def secret_key(folder: Path) -> str:
    """It signs the cookies that say who hosts a room, so a copy is kept. Raises InputError."""
    path, spare = folder / _SECRET, folder / _SPARE
    with _locked(folder):
        key, copy = _intact_secret(folder), _read(spare, _is_secret)
        if not key:
            key = secrets.token_urlsafe(48)
            _note_loss(folder)
        elif copy and key != copy:
            _note_loss(folder)
        elif key != _read(path, _is_secret):
            _tell(f"{path} was damaged or missing, and has been restored from {spare.name}.")
        if key != _read(path, _is_secret):
            _write(path, key)
        if key != copy:
            with contextlib.suppress(OSError):  # A full disk must not keep the site from starting.
                _write(spare, key)
        return key


def host_key(folder: Path) -> str:
    """Raises InputError."""
    path = folder / _HOST
    with _locked(folder):
        if not (key := _read(path, _is_host_key)):
            if path.exists():
                _tell(f"{path} was damaged or too short, so there is a new host key.")
            _write(path, key := grouped(new_code(_HOST_KEY_LENGTH)))
        return key


def intact_keys(folder: Path) -> dict[str, str]:
    """Those that it has, without changing it. Raises InputError and OSError."""
    keys = {"secret": _intact_secret(folder), "host": _read(folder / _HOST, _is_host_key)}
    if not keys["secret"] and (folder / _SECRET).exists():
        raise InputError(f"{folder / _SECRET} is damaged; restore it from a backup, or delete it")
    return {name: key for name, key in keys.items() if key}


def was_secret_lost(folder: Path) -> bool:
    return (folder / _LOSS_MARK).exists()


def forget_loss(folder: Path) -> None:
    (folder / _LOSS_MARK).unlink(missing_ok=True)


def _intact_secret(folder: Path) -> str:
    key, copy = _read(folder / _SECRET, _is_secret), _read(folder / _SPARE, _is_secret)
    return copy if copy.startswith(key) else key  # Which covers a file that was cut short


def _is_secret(text: str) -> bool:
    return len(text) >= _SHORTEST_SECRET and len(set(text)) > 4


def _is_host_key(text: str) -> bool:
    return len(read_code(text)) >= _HOST_KEY_LENGTH and len(text) <= _LONGEST_HOST_KEY


def _read(path: Path, is_sound: Callable[[str], bool]) -> str:
    """Nothing, if it is missing or damaged."""
    try:
        with path.open("rb") as file:
            text = file.read(_LONGEST_FILE + 1).decode().strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    return text if len(text) < _LONGEST_FILE and text.isprintable() and is_sound(text) else ""


def _write(path: Path, key: str) -> None:
    draft = path.with_name(f"{path.name}.new")
    draft.touch(mode=0o600)
    draft.write_text(key, encoding="utf-8")
    replace_durably(draft, path)


def _note_loss(folder: Path) -> None:
    if (folder / _DATABASE).exists():
        (folder / _LOSS_MARK).touch()


def _tell(news: str) -> None:
    print(f"playground: {news}", file=sys.stderr)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Makes the folder on the first start."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret-key.lock"):
            yield
    except OSError as error:
        raise InputError(
            f"cannot use the data folder {folder}: {error.strerror}; "
            "set PLAYGROUND_DATA_DIR to a folder that you can write"
        ) from None
