"""The one thread on which sockets use the database, and commits that many games share."""

import asyncio
import contextlib
import functools
import queue
import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from django.db import DatabaseError, Error, OperationalError, connection, transaction

from playground.cluster.fence import CommitUnknown, commit_at_once, fenced
from playground.cluster.leases import Lease, current_lease
from playground.cluster.store import Statement, connected_thread

Result = TypeVar("Result")

RETRY_SECONDS = 2
"""How long a game that could not be saved waits before it tries again by itself."""


# SQLite has one writer anyway, and one thread keeps one connection open.
_database_thread = connected_thread("database")


class _Write(NamedTuple):
    work: Callable[[], None]
    lease: Lease | None
    done: asyncio.Future[None]
    statements: Callable[[], list[Statement]] | None
    """Gives all that `work` would run, if that is known beforehand."""


_waiting: queue.SimpleQueue[_Write] = queue.SimpleQueue()
_is_due = threading.Lock()  # Held while the thread has a commit of `_waiting` before it.


async def in_database_thread(work: Callable[..., Result], *arguments: Any) -> Result:
    """Under a lease, `work` is one transaction, which fails once that lease is lost."""
    lease = current_lease.get()

    def run() -> Result:
        try:
            with fenced([lease]) if lease else contextlib.nullcontext():
                return work(*arguments)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_database_thread, run)


async def commit_soon(work: Callable[..., None], *arguments: Any) -> None:
    """Returns once `work` is committed. Writes that wait share a transaction, to catch up.

    After another write's failure `work` runs again, so it must change nothing but the database.
    """
    await _queue(functools.partial(work, *arguments), None)


async def commit_rows_soon(make: Callable[..., list[Statement]], *arguments: Any) -> None:
    """Like `commit_soon`, for the statements that `make` gives. On PostgreSQL it is far cheaper."""
    statements = functools.partial(make, *arguments)
    await _queue(lambda: write_rows(statements()), statements)


async def _queue(
    work: Callable[[], None], statements: Callable[[], list[Statement]] | None
) -> None:
    done = asyncio.get_running_loop().create_future()
    _waiting.put(_Write(work, current_lease.get(), done, statements))
    if _is_due.acquire(blocking=False):
        _database_thread.submit(_commit_waiting)
    await done


def write_rows(statements: Sequence[Statement]) -> None:
    """Call it inside a transaction. Raises DatabaseError."""
    with connection.cursor() as cursor:
        for statement, values in statements:
            cursor.execute(statement, values)
            if not cursor.rowcount:
                raise DatabaseError(f"the row has changed or is gone: {statement}")


def _commit_waiting() -> None:
    _is_due.release()
    if writes := [_waiting.get() for _ in range(_waiting.qsize())]:
        _commit(writes)


def _commit(writes: Sequence[_Write]) -> None:
    leases = {write.lease for write in writes if write.lease}
    try:
        if not (leases and _commit_rows_at_once(leases, writes)):
            with fenced(leases) if leases else transaction.atomic():
                for write in writes:
                    write.work()
    except Exception as error:
        connection.close()
        # A locked database or a full disk is no one write's fault.
        if len(writes) == 1 or isinstance(error, OperationalError | CommitUnknown):
            _answer(writes, error)
        else:
            for write in writes:
                _commit([write])
    else:
        _answer(writes, None)


def _commit_rows_at_once(leases: set[Lease], writes: Sequence[_Write]) -> bool:
    makers = [write.statements for write in writes if write.statements]
    if len(makers) < len(writes):
        return False
    return commit_at_once(leases, [statement for make in makers for statement in make()])


def _answer(writes: Sequence[_Write], error: Exception | None) -> None:
    """Wakes the event loop once for them all."""

    def settle() -> None:
        for done in (write.done for write in writes if not write.done.cancelled()):
            if error:
                done.set_exception(error)
            else:
                done.set_result(None)

    writes[0].done.get_loop().call_soon_threadsafe(settle)
