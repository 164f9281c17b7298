"""Transactions that commit only while their leases hold."""

import contextlib
from collections.abc import Collection, Iterator

from django.db import DatabaseError, Error, InterfaceError, connection, transaction

from playground.cluster import store
from playground.cluster.leases import Lease
from playground.cluster.threads import reconnecting


class LeaseLost(DatabaseError):
    """By the time that this reaches the event loop, the lease's sockets hear nothing more."""


class CommitUnknown(LeaseLost):
    pass


@contextlib.contextmanager
def fenced(leases: Collection[Lease]) -> Iterator[None]:
    """A transaction, on a database thread. Raises DatabaseError.

    If the connection breaks during the commit, nobody knows what is stored. The leases are then
    given up, so that everything under them is read again.
    """
    with contextlib.ExitStack() as stack:
        valid = reconnecting(_begin, stack, [lease.token for lease in leases])
        if lost := [each for each in leases if each.token not in valid or each.lost.is_set()]:
            _lose(lost)
            raise LeaseLost("this process is no longer the owner")
        try:
            yield
        except InterfaceError as error:
            raise DatabaseError(str(error)) from None
        session = connection.connection
        try:
            stack.close()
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
