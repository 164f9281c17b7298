"""The data folder and the keys in it. Settings import this, so it imports no Django."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from games.core import InputError
from playground.site.codes import grouped, new_code

_HOST_KEY_LENGTH = 12


def pages_folder() -> Path:
    """Where templates/ and static/ are: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package if (package / "templates").is_dir() else package.parent


def data_folder() -> Path:
    chosen = os.environ.get("PLAYGROUND_DATA_DIR")
    default = platformdirs.user_data_dir("playground", appauthor=False)
    return Path(chosen or default).expanduser().resolve()


def secret_key(folder: Path) -> str:
    return _stored_key(folder / "secret-key", lambda: secrets.token_urlsafe(48))


def host_key(folder: Path) -> str:
    return _stored_key(folder / "host-key", lambda: grouped(new_code(_HOST_KEY_LENGTH)))


def _stored_key(path: Path, make: Callable[[], str]) -> str:
    """Read a key, making the folder and the key on the first start."""
    folder = path.parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(make())
            return path.read_text().strip()
    except OSError as error:
        raise InputError(
            f"cannot use the data folder {folder}: {error.strerror}; "
            "set PLAYGROUND_DATA_DIR to a folder that you can write"
        ) from None
