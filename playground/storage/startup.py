"""Makes the data folder and the database ready for a server or a command."""

import contextlib
import functools
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from games.core import InputError
from playground.common.databases import FULL_SYNCS, SCHEMA_LOCK

_ADDRESS_FILE = "server.url"
_START_SECONDS = 60


def open_site() -> None:
    """For commands: sets Django up and migrates, unless that is done. Raises InputError."""
    if not apps.ready:
        os.environ["DJANGO_SETTINGS_MODULE"] = "playground.server.settings"
        django.setup()
        migrate_database()


def prepare_site() -> None:
    """Claim the folder, migrate the database and compress the static files. Raises InputError."""
    if settings.REDIS_URL and not settings.DATABASE_URL:
        raise InputError("REDIS_URL needs DATABASE_URL too, since SQLite serves one process")
    if not settings.REDIS_URL:
        claim_folder()
    migrate_database()
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not settings.REDIS_URL:  # Otherwise another process may be serving these files.
            shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        _remove_damaged_static_files()
        call_command("collectstatic", interactive=False, verbosity=0)


def _remove_damaged_static_files() -> None:
    """`collectstatic` would keep a copy that is newer than its source, whatever it holds."""
    for copy in filter(Path.is_file, settings.STATIC_ROOT.rglob("*")):
        source = finders.find(str(copy.relative_to(settings.STATIC_ROOT)))
        if source and Path(source).read_bytes() != copy.read_bytes():
            copy.unlink()


def migrate_database() -> None:
    """Raises InputError."""
    try:
        with _changing_tables():
            _migrate()
    except DatabaseError as error:
        raise InputError(f"cannot open {connection.settings_dict['NAME']}: {error}") from None
    finally:
        connection.close()


@contextlib.contextmanager
def _changing_tables() -> Iterator[None]:
    """Of processes that start together, one migrates and the others wait."""
    if not settings.DATABASE_URL:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])


class FolderInUse(InputError):
    pass


@functools.cache  # The lock lasts as long as its object.
def claim_folder() -> BaseFileLock:
    """Raises FolderInUse."""
    lock = FileLock(settings.DATA_DIR / "server.lock", thread_local=False)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise FolderInUse(
            f"another Playground is already serving from {settings.DATA_DIR}; "
            "use that one, stop it, or set PLAYGROUND_DATA_DIR to another folder"
        ) from None
    (settings.DATA_DIR / _ADDRESS_FILE).unlink(missing_ok=True)
    return lock


def publish_address(url: str) -> None:
    """For a second start from the same folder, which then opens this site."""
    with contextlib.suppress(OSError):
        (settings.DATA_DIR / _ADDRESS_FILE).write_text(f"{url}\n")


def claim_or_find() -> str | None:
    """Claims the folder, or gives the address of the server that has it. Raises FolderInUse."""
    deadline = time.monotonic() + _START_SECONDS
    while True:
        try:
            claim_folder()
        except FolderInUse:
            with contextlib.suppress(FileNotFoundError):  # It may still be starting.
                if (url := (settings.DATA_DIR / _ADDRESS_FILE).read_text()).endswith("\n"):
                    return url.strip()
            if time.monotonic() > deadline:
                raise
        else:
            return None


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied, known = executor.loader.applied_migrations, executor.loader.graph
    if set(applied) - set(known.nodes):
        place = "DATABASE_URL" if settings.DATABASE_URL else settings.DATA_DIR
        raise InputError(f"the database in {place} is from a newer Playground; upgrade")
    if executor.migration_plan(known.leaf_nodes()):
        if applied and not settings.DATABASE_URL:
            _back_up()
        call_command("migrate", interactive=False, verbosity=0)


def _back_up() -> None:
    path = settings.DATA_DIR / f"backup-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with contextlib.closing(sqlite3.connect(path)) as copy:
        copy.executescript(FULL_SYNCS)
        connection.connection.backup(copy)
    print(f"Upgrading the database. The old one is kept as {path}", file=sys.stderr)
