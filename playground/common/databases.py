"""Which database serves the site. Settings import this, so it uses no part of Django's."""

import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from games.core import InputError

_KEYS_TABLE = "CREATE TABLE IF NOT EXISTS playground_keys (name text PRIMARY KEY, value text)"
FULL_SYNCS = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
"""A commit then survives a power cut. On macOS a plain sync stops at the drive's cache."""
SCHEMA_LOCK = 0x504C4159
"""PostgreSQL's advisory lock for whoever changes the tables."""


def service_url(variable: str, schemes: tuple[str, ...], package: str) -> str:
    """The address in an environment variable, or nothing. Raises InputError."""
    url = os.environ.get(variable, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise InputError(f"{variable} must begin with {schemes[0]}://")
    if url and not importlib.util.find_spec(package):
        raise InputError(f"{variable} needs the school extra: pip install '.[school]'")
    return url


def sqlite_database(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "playground.sqlite3",
        "OPTIONS": {
            # Deferred transactions fail, without waiting, when two threads read and then write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Secure deletion, because a deleted room's names must not linger in the file.
            "init_command": f"PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; {FULL_SYNCS}",
        },
    }


def postgres_database(url: str) -> dict[str, Any]:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict

    try:
        options = conninfo_to_dict(url)
    except psycopg.Error:  # Its message would repeat the password.
        raise InputError("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME") from None
    if not options.get("dbname"):
        raise InputError("DATABASE_URL must end in the database's name")
    return {
        "ENGINE": "playground.common.postgres",
        "NAME": options.pop("dbname"),
        "OPTIONS": {
            "connect_timeout": 5,
            "tcp_user_timeout": 10_000,
            # Each request has a thread of its own, so a class would open thirty connections.
            # A short `reconnect_timeout` keeps the pauses between attempts from doubling.
            "pool": {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 3},
            **options,
        },
    }


def shared_keys(url: str, own: Mapping[str, str], *, replace: bool = False) -> dict[str, str]:
    """The keys that all processes use. The first to start gives its own. Raises InputError."""
    import psycopg

    clash = "UPDATE SET value = excluded.value" if replace else "NOTHING"
    try:
        with psycopg.connect(url, connect_timeout=5) as database:
            database.execute("SELECT pg_advisory_xact_lock(%s)", [SCHEMA_LOCK])
            database.execute(_KEYS_TABLE)
            database.cursor().executemany(
                f"INSERT INTO playground_keys VALUES (%s, %s) ON CONFLICT (name) DO {clash}",
                own.items(),
            )
            return dict(database.execute("SELECT name, value FROM playground_keys").fetchall())
    except psycopg.Error as error:
        raise InputError(f"cannot open the database in DATABASE_URL: {error}") from None
