"""Transactions that read and then write, which only SQLite runs one at a time by itself."""

import contextlib
import zlib
from collections.abc import Iterator

from django.db import connection, transaction

_TURNS = 0x5455524E  # Sets these advisory locks apart from all others.
_STALL_MILLISECONDS = 15_000


@contextlib.contextmanager
def stall_proof() -> Iterator[None]:
    """A transaction whose locks PostgreSQL takes away if this process stalls in it."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT set_config('idle_in_transaction_session_timeout', %s, true)",
                    [str(_STALL_MILLISECONDS)],
                )
        yield


@contextlib.contextmanager
def in_turn(name: str) -> Iterator[None]:
    """A transaction that waits for all others of this name. It may nest, and decorate."""
    with stall_proof():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                key = zlib.crc32(name.encode()) >> 1
                cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_TURNS, key])
        yield
