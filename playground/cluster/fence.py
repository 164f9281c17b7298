"""The fence: a transaction commits only while its leases hold, so a former owner stores nothing."""

import contextlib
from collections.abc import Collection, Iterator, Sequence

from django.db import DatabaseError, Error, InterfaceError, connection, transaction

from playground.cluster import store
from playground.cluster.leases import Lease


class LeaseLost(DatabaseError):
    """By the time that this reaches the event loop, the lease's sockets hear nothing more."""


class CommitUnknown(LeaseLost):
    """The connection broke during a commit, which may or may not have happened."""


@contextlib.contextmanager
def fenced(leases: Collection[Lease]) -> Iterator[None]:
    """A transaction, on a database thread. Raises DatabaseError."""
    with contextlib.ExitStack() as stack:
        valid = store.reconnecting(_begin, stack, [lease.token for lease in leases])
        if lost := [each for each in leases if each.token not in valid or each.lost.is_set()]:
            _lose(lost)
            raise LeaseLost("this process is no longer the owner")
        try:
            yield
        except InterfaceError as error:
            raise DatabaseError(str(error)) from None
        with _committing(leases):
            stack.close()


def commit_at_once(leases: Collection[Lease], statements: Sequence[store.Statement]) -> bool:
    """A move's transaction, in one round trip where `fenced` takes five. Raises CommitUnknown.

    False if nothing is stored. The same statements under `fenced` then succeed, or tell why not.
    """
    if any(lease.lost.is_set() for lease in leases) or not _is_connected():
        return False
    try:
        with _committing(leases):
            store.write_under([lease.token for lease in leases], statements)
    except CommitUnknown:
        raise
    except Error:
        return False
    return True


def _is_connected() -> bool:
    """Without a round trip. A database that stopped earlier must not look like a lost commit."""
    if connection.connection is None:
        return False
    try:
        with connection.wrap_database_errors:
            for _ in range(2):  # Its last message may come before the end of the stream.
                connection.connection.pgconn.consume_input()
    except Error:
        return False
    return True


@contextlib.contextmanager
def _committing(leases: Collection[Lease]) -> Iterator[None]:
    """If the commit gets no answer, the leases are given up, so that all is read again."""
    session = connection.connection
    try:
        yield
    except Error as error:
        if session.closed:
            _lose(leases)
            raise CommitUnknown(f"the commit was not answered: {error}") from None
        raise


def _begin(stack: contextlib.ExitStack, tokens: list[str]) -> set[str]:
    with contextlib.ExitStack() as attempt:
        attempt.enter_context(transaction.atomic())
        valid = store.lock(tokens)
        stack.push(attempt.pop_all())
        return valid


def _lose(leases: Collection[Lease]) -> None:
    for lease in leases:
        lease.loop.call_soon_threadsafe(lease.lose)
