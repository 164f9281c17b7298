"""Keeps one session for each game, show or room while sockets use it, and for a while after."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from django.db import DatabaseError

from playground.cluster.leases import Lease, current_lease
from playground.common.errors import Refusal


class _Closable(Protocol):
    async def close(self) -> None: ...


Session = TypeVar("Session", bound=_Closable)
_Key = tuple[Lease | None, str]

_UNWATCHED_SHARE = 0.25


@dataclass
class _Entry(Generic[Session]):
    loading: asyncio.Task[Session]
    users: int = 0
    eviction: asyncio.Task[None] | None = None
    closing: bool = False


class SessionCache(Generic[Session]):
    """A session belongs to the lease under which it was loaded, and keeps that lease in use.

    One that `is_busy` stays without sockets too, unless too many others do so already.
    """

    def __init__(
        self,
        load: Callable[[str], Coroutine[Any, Any, Session]],
        linger_seconds: float = 60,
        most: float = math.inf,
        is_busy: Callable[[Session], bool] = lambda session: False,
    ) -> None:
        self._is_busy, self._unwatched = is_busy, 0
        self._most = most
        self._load = load
        self._linger_seconds = linger_seconds
        self._entries: dict[_Key, _Entry[Session]] = {}

    def fullness(self, key: str) -> float:
        """How full the cache is, from 0 to 1; 0 if this key needs no new place."""
        return 0.0 if _with_lease(key) in self._entries else len(self._entries) / self._most

    async def acquire(self, key: str) -> Session:
        """Pair each call that returns with one `release`."""
        lease, _key = leased_key = _with_lease(key)
        while (entry := self._entries.get(leased_key)) and entry.closing and entry.eviction:
            await asyncio.wait([entry.eviction])
        if entry is None:
            if len(self._entries) >= self._most:
                raise Refusal("busy")
            entry = self._entries[leased_key] = _Entry(asyncio.create_task(self._read(key)))
            if lease:
                lease.users += 1
        if entry.eviction:
            entry.eviction.cancel()
        entry.users += 1
        try:
            return await asyncio.shield(entry.loading)
        except BaseException:
            self.release(key)
            raise

    async def peek(self, key: str) -> Session | None:
        """The loaded session, if there is one or one is on its way. This loads nothing."""
        if (entry := self._entries.get(_with_lease(key))) is None or entry.closing:
            return None
        if not entry.loading.done():
            await asyncio.wait([entry.loading])
        return None if entry.loading.exception() else entry.loading.result()

    def release(self, key: str, *, lingers: bool = True) -> None:
        entry = self._entries[_with_lease(key)]
        entry.users -= 1
        if entry.users == 0:
            entry.eviction = asyncio.create_task(self._evict(key, entry, lingers))

    async def _read(self, key: str) -> Session:
        try:
            return await self._load(key)
        except DatabaseError:
            raise Refusal("storage") from None

    async def _evict(self, key: str, entry: _Entry[Session], lingers: bool) -> None:
        lease, _key = leased_key = _with_lease(key)
        await asyncio.wait([entry.loading])
        if entry.loading.exception() is None:
            session, lost = entry.loading.result(), lease.lost if lease else asyncio.Event()
            await _wait(lost, self._linger_seconds * lingers)
            if self._is_busy(session) and self._unwatched < self._most * _UNWATCHED_SHARE:
                await self._keep_while_busy(session, lost)
            entry.closing = True
            await session.close()
        del self._entries[leased_key]
        if lease:
            lease.users -= 1

    async def _keep_while_busy(self, session: Session, lost: asyncio.Event) -> None:
        self._unwatched += 1
        try:
            while self._is_busy(session) and not lost.is_set():
                await _wait(lost, self._linger_seconds)
        finally:
            self._unwatched -= 1


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _with_lease(key: str) -> _Key:
    return current_lease.get(), key
