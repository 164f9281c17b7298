"""Threads that keep a database connection of their own."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import DatabaseError, Error, connection

Result = TypeVar("Result")


def connected_thread(name: str) -> ThreadPoolExecutor:
    """Outside the pool, which may be used up by requests that wait for this very thread."""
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
