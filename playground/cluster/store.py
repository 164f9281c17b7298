"""How leases reach the database: PostgreSQL's statements, and threads that stay connected."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import DatabaseError, Error, connection

Result = TypeVar("Result")

LEASE_SECONDS = 5

Statement = tuple[str, Sequence[Any]]
"""An INSERT or UPDATE that must change a row, with its values."""

_UNTIL = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"
_OTHER_OWNER = """
    SELECT address FROM cluster_ownership
    WHERE domain = %s AND node <> %s AND expires > clock_timestamp()"""
_TAKE = f"""
    INSERT INTO cluster_ownership AS old (domain, node, address, token, expires)
    VALUES (%s, %s, %s, %s, {_UNTIL})
    ON CONFLICT (domain) DO UPDATE
    SET node = excluded.node, address = excluded.address, token = excluded.token, expires = {_UNTIL}
    WHERE old.expires <= clock_timestamp() OR old.node = excluded.node
    RETURNING node"""
_RENEW = f"UPDATE cluster_ownership SET expires = {_UNTIL} WHERE token = ANY(%s) RETURNING token"
# A frozen owner must not keep its successor waiting, so its open transaction is ended for it.
_LOCK = f"""
    SELECT token, set_config('idle_in_transaction_session_timeout', '{LEASE_SECONDS}s', true)
    FROM cluster_ownership WHERE token = ANY(%s) FOR KEY SHARE"""
_LOCK_ONE = "SELECT 1 FROM cluster_ownership WHERE token = %s FOR KEY SHARE"
# Plain SQL cannot raise an error, but it can divide by zero.
_FAIL_WITHOUT_A_ROW = "WITH found AS ({}) SELECT 1 / count(*) FROM found;"
_GIVE_UP = """
    DELETE FROM cluster_ownership
    WHERE token = ANY(%s) OR expires < clock_timestamp() - interval '1 day'"""


def connected_thread(name: str) -> ThreadPoolExecutor:
    """It has a connection of its own, since requests that wait for it may use up the pool."""
    return ThreadPoolExecutor(1, name, initializer=_leave_pool)


def _leave_pool() -> None:
    shared = connection.settings_dict
    options = {name: value for name, value in shared["OPTIONS"].items() if name != "pool"}
    connection.settings_dict = shared | {"OPTIONS": options}


def reconnecting(work: Callable[..., Result], *arguments: Any) -> Result:
    """For work that may be repeated, since a restart of the database shows only on use.

    Raises DatabaseError.
    """
    try:
        return work(*arguments)
    except Error:
        connection.close()
    try:
        return work(*arguments)
    except Error as error:
        connection.close()
        raise DatabaseError(str(error)) from None


def claim(domain: str, node: str, address: str, token: str) -> str | None:
    """None if the domain is now this node's, and else the address of its owner."""
    while not (owners := _column(_OTHER_OWNER, domain, node)):
        if _column(_TAKE, domain, node, address, token):
            return None
    return owners[0]


def renew(tokens: Collection[str]) -> set[str]:
    """Gives those that nobody has taken over."""
    return set(_column(_RENEW, list(tokens)))


def lock(tokens: Collection[str]) -> set[str]:
    """Gives those that still hold, and keeps them from being taken until the transaction ends."""
    return set(_column(_LOCK, list(tokens)))


def write_under(tokens: Collection[str], statements: Sequence[Statement]) -> None:
    """One transaction in one round trip. It fails if a lease or a row is missing."""
    with connection.cursor() as cursor:
        parts = [cursor.mogrify(_LOCK_ONE, [token]) for token in tokens]
        parts += [cursor.mogrify(f"{text} RETURNING 1", values) for text, values in statements]
        cursor.execute("".join(map(_FAIL_WITHOUT_A_ROW.format, parts)))


def give_up(tokens: Collection[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_GIVE_UP, [list(tokens)])


def _column(statement: str, *values: Any) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return [row[0] for row in cursor.fetchall()]
