"""The one thread on which sockets use the database, and commits that many games share."""

import asyncio
import contextlib
import functools
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from django.db import DatabaseError, Error, OperationalError, connection, transaction

from playground.cluster.fence import CommitUnknown, commit_at_once, fenced
from playground.cluster.leases import Lease, current_lease
from playground.cluster.store import Statement, connected_thread

Result = TypeVar("Result")

RETRY_SECONDS = 2
"""How long a game that could not be saved waits before it tries again by itself."""
# A commit costs several times as much as a write in it. So while many games write, commits start
# at least this far apart. A lone player never waits.
_BUSY_COMMIT_SECONDS = 0.02
_BUSY_SHARED_COMMIT_SECONDS = 0.04  # On PostgreSQL, where it costs the database's processes too.
_BUSY_WRITERS, _BUSY_WINDOW_SECONDS = 5, 0.2

# SQLite has one writer anyway, and one thread keeps one connection open.
_database_thread = connected_thread("database")


class _Write(NamedTuple):
    work: Callable[[], None]
    lease: Lease | None
    done: asyncio.Future[None]
    statements: Callable[[], list[Statement]] | None
    """Gives all that `work` would run, if that is known beforehand."""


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
    """Returns once `work` is committed. Writes that wait share a transaction.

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
    loop = asyncio.get_running_loop()
    if loop not in _committers:
        _committers[loop] = _Committer(loop)
    _recent_writers.append((time.monotonic(), id(asyncio.current_task())))
    done = loop.create_future()
    _committers[loop].waiting.append(_Write(work, current_lease.get(), done, statements))
    await done


def write_rows(statements: Sequence[Statement]) -> None:
    """Call it inside a transaction. Raises DatabaseError."""
    with connection.cursor() as cursor:
        for statement, values in statements:
            cursor.execute(statement, values)
            if not cursor.rowcount:
                raise DatabaseError(f"the row has changed or is gone: {statement}")


class _Committer:
    """Commits the writes of one event loop, group by group, until none waits."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.waiting: list[_Write] = []
        self._task = loop.create_task(self._run(loop))

    async def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            while self.waiting:
                writes, self.waiting, began = self.waiting, [], loop.time()
                errors = await loop.run_in_executor(_database_thread, _commit, writes)
                for write, error in zip(writes, errors, strict=True):
                    _answer(write.done, error)
                if len(writes) > 1 or self.waiting or _is_busy():
                    gap = _BUSY_SHARED_COMMIT_SECONDS if writes[0].lease else _BUSY_COMMIT_SECONDS
                    await asyncio.sleep(began + gap - loop.time())
        finally:
            del _committers[loop]


_committers: dict[asyncio.AbstractEventLoop, _Committer] = {}
_recent_writers: deque[tuple[float, int]] = deque(maxlen=2 * _BUSY_WRITERS)


def _is_busy() -> bool:
    """Whether more tasks have just written than one game has."""
    since = time.monotonic() - _BUSY_WINDOW_SECONDS
    return len({task for at, task in _recent_writers if at > since}) >= _BUSY_WRITERS


def _commit(writes: Sequence[_Write]) -> list[Exception | None]:
    """On the database thread. Gives each write's error, or None if it is stored."""
    leases = {write.lease for write in writes if write.lease}
    try:
        if not (leases and _commit_rows_at_once(leases, writes)):
            with fenced(leases) if leases else transaction.atomic():
                for write in writes:
                    write.work()
    except Exception as error:
        with contextlib.suppress(Error):  # The writes must get their answer whatever happens.
            connection.close()
        # A locked database or a full disk is no one write's fault.
        if len(writes) == 1 or isinstance(error, OperationalError | CommitUnknown):
            return [error] * len(writes)
        return [_commit([write])[0] for write in writes]
    return [None] * len(writes)


def _commit_rows_at_once(leases: set[Lease], writes: Sequence[_Write]) -> bool:
    makers = [write.statements for write in writes if write.statements]
    if len(makers) < len(writes):
        return False
    return commit_at_once(leases, [statement for make in makers for statement in make()])


def _answer(done: asyncio.Future[None], error: Exception | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(None)
