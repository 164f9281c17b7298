"""Makes the data folder ready to serve from."""

import contextlib
import functools
import shutil
import sqlite3
import sys

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import BaseFileLock, FileLock, Timeout

from games.core import InputError


def prepare_site() -> None:
    """Claim the folder, migrate the database and compress the static files. Raises InputError."""
    _claim_folder()
    try:
        _migrate()
    except DatabaseError as error:
        raise InputError(f"cannot open {connection.settings_dict['NAME']}: {error}") from None
    finally:
        connection.close()
    shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
    call_command("collectstatic", interactive=False, verbosity=0)


@functools.cache  # The lock lasts as long as its object.
def _claim_folder() -> BaseFileLock:
    lock = FileLock(settings.DATA_DIR / "server.lock", thread_local=False)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise InputError(
            f"another Playground is already serving from {settings.DATA_DIR}; "
            "use that one, stop it, or set PLAYGROUND_DATA_DIR to another folder"
        ) from None
    return lock


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied, known = executor.loader.applied_migrations, executor.loader.graph
    if set(applied) - set(known.nodes):
        raise InputError(f"the database in {settings.DATA_DIR} is from a newer Playground; upgrade")
    if executor.migration_plan(known.leaf_nodes()):
        if applied:
            _back_up()
        call_command("migrate", interactive=False, verbosity=0)


def _back_up() -> None:
    path = settings.DATA_DIR / f"backup-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with contextlib.closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    print(f"Upgrading the database. The old one is kept as {path}", file=sys.stderr)
