"""Moves a site from SQLite to PostgreSQL: makes sure that nothing else uses either, then copies."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from games.core import InputError
from playground.common import databases
from playground.common.paths import data_folder, intact_keys
from playground.storage.startup import open_site

if TYPE_CHECKING:
    from playground.ops.copying import Moved

_DATABASE_FILES = ("playground.sqlite3", "playground.sqlite3-wal")
_SOURCE = "source"


def move_site() -> "Moved":
    """In a process that has not set Django up. Raises InputError, and then nothing was moved."""
    source = data_folder()
    if not os.environ.get("DATABASE_URL", "").strip():
        raise InputError("set DATABASE_URL to the empty PostgreSQL database that gets the site")
    if not (source / _DATABASE_FILES[0]).is_file():
        raise InputError(f"{source} has no SQLite site; set PLAYGROUND_DATA_DIR to its folder")
    try:
        with _not_served(source), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as spare:
            return _move(source, Path(spare))
    except OSError as error:
        place = error.filename or source
        raise InputError(f"nothing was moved: {place}: {error.strerror}") from None


def _move(source: Path, spare: Path) -> "Moved":
    from django import db

    # Even reading an SQLite file can change it, and an old one needs migrating. So use a copy.
    stamps = _stamps(source)
    for name in stamps:
        shutil.copyfile(source / name, spare / name)
    os.environ["PLAYGROUND_DATA_DIR"] = str(spare)
    _require_alone(os.environ["DATABASE_URL"].strip())
    open_site()

    from playground.ops.copying import copy_site

    try:
        _open_source(spare)
        with db.transaction.atomic():
            moved = copy_site(_SOURCE, source)
            if _stamps(source) != stamps:
                raise InputError(f"nothing was moved: a worker still writes to {source}; stop it")
            _share_keys(source)
    except db.Error as error:
        raise InputError(f"nothing was moved: {error}") from None
    finally:
        db.connections.close_all()
    return moved


@contextlib.contextmanager
def _not_served(source: Path) -> Iterator[None]:
    try:
        held = FileLock(source / "server.lock").acquire(timeout=1)
    except Timeout:
        raise InputError(f"a Playground is serving from {source}; stop it first") from None
    with held:
        yield


def _stamps(source: Path) -> dict[str, tuple[int, int]]:
    found = {name: (source / name).stat() for name in _DATABASE_FILES if (source / name).exists()}
    return {name: (facts.st_size, facts.st_mtime_ns) for name, facts in found.items()}


def _require_alone(url: str) -> None:
    """A server on the target would go on with the wrong keys."""
    databases.service_url("DATABASE_URL", ("postgres", "postgresql"), "psycopg")
    databases.postgres_database(url)
    import psycopg

    others = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND usename IS NOT NULL AND pid <> pg_backend_pid()"
    )
    try:
        with psycopg.connect(url, connect_timeout=5) as target:
            [(count,)] = target.execute(others)
    except psycopg.Error as error:
        raise InputError(f"cannot open the database in DATABASE_URL: {error}") from None
    if count:
        raise InputError("the database in DATABASE_URL is in use; stop its servers and workers")


def _open_source(spare: Path) -> None:
    from django.db import connections
    from django.db.migrations.executor import MigrationExecutor

    described = connections.configure_settings({"default": databases.sqlite_database(spare)})
    connections.settings[_SOURCE] = described["default"]
    loader = MigrationExecutor(connections[_SOURCE]).loader
    applied, known = set(loader.applied_migrations), set(loader.graph.nodes)
    connections[_SOURCE].close()
    if applied - known:
        raise InputError("the SQLite site is from a newer Playground; upgrade")
    if known - applied:
        _migrate_apart()


def _migrate_apart() -> None:
    """In a process whose own database is the copy, which is what migrations expect."""
    done = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--no-input", "--skip-checks"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"DATABASE_URL": "", "REDIS_URL": ""},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise InputError(f"nothing was moved: cannot upgrade a copy of the site: {cause}")


def _share_keys(source: Path) -> None:
    """The secret key signs every visitor's cookie."""
    from django.conf import settings

    databases.shared_keys(settings.DATABASE_URL, intact_keys(source), replace=True)
