"""Transactions for several processes on PostgreSQL. On SQLite they are plain ones."""

import contextlib
import zlib
from collections.abc import Iterator

from django.db import connection, transaction

_LOCK_CLASS = 0x5455524E  # Sets these advisory locks apart from all others.
_STALL_MILLISECONDS = 15_000


@contextlib.contextmanager
def expiring_transaction() -> Iterator[None]:
    """PostgreSQL ends it, and so frees its locks, if this process freezes inside it."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT set_config('idle_in_transaction_session_timeout', %s, true)",
                    [str(_STALL_MILLISECONDS)],
                )
        yield


@contextlib.contextmanager
def locked_transaction(name: str) -> Iterator[None]:
    """Waits for all others of this name, so it can read and then write. It may be nested."""
    with expiring_transaction():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                key = zlib.crc32(name.encode()) >> 1
                cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_CLASS, key])
        yield
