"""Keeps one loaded copy of each game while sockets use it, and for a while after."""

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


Resident = TypeVar("Resident", bound=_Closable)
_Place = tuple[Lease | None, str]

_DESERTED_SHARE = 0.25


@dataclass
class _Stay(Generic[Resident]):
    loading: asyncio.Task[Resident]
    users: int = 0
    eviction: asyncio.Task[None] | None = None
    closing: bool = False


class SessionCache(Generic[Resident]):
    """A copy belongs to the lease under which it was loaded, and keeps that lease in use.

    One that `is_busy` stays without sockets too, unless too many others do so already.
    """

    def __init__(
        self,
        load: Callable[[str], Coroutine[Any, Any, Resident]],
        linger_seconds: float = 60,
        most: float = math.inf,
        is_busy: Callable[[Resident], bool] = lambda resident: False,
    ) -> None:
        self._is_busy, self._deserted = is_busy, 0
        self._most = most
        self._load = load
        self._linger_seconds = linger_seconds
        self._stays: dict[_Place, _Stay[Resident]] = {}

    def fullness(self, key: str) -> float:
        """How much of the room is taken, from 0 to 1, as one who asks for this key finds it."""
        return 0.0 if _place(key) in self._stays else len(self._stays) / self._most

    async def acquire(self, key: str) -> Resident:
        """Pair each call that returns with one `release`."""
        lease, _key = place = _place(key)
        while (stay := self._stays.get(place)) and stay.closing and stay.eviction:
            await asyncio.wait([stay.eviction])
        if stay is None:
            if len(self._stays) >= self._most:
                raise Refusal("busy")
            stay = self._stays[place] = _Stay(asyncio.create_task(self._read(key)))
            if lease:
                lease.users += 1
        if stay.eviction:
            stay.eviction.cancel()
        stay.users += 1
        try:
            return await asyncio.shield(stay.loading)
        except BaseException:
            self.release(key)
            raise

    async def peek(self, key: str) -> Resident | None:
        """The loaded copy, if there is one or one is on its way. This loads nothing."""
        if (stay := self._stays.get(_place(key))) is None or stay.closing:
            return None
        if not stay.loading.done():
            await asyncio.wait([stay.loading])
        return None if stay.loading.exception() else stay.loading.result()

    def release(self, key: str, *, lingers: bool = True) -> None:
        stay = self._stays[_place(key)]
        stay.users -= 1
        if stay.users == 0:
            stay.eviction = asyncio.create_task(self._evict(key, stay, lingers))

    async def _read(self, key: str) -> Resident:
        try:
            return await self._load(key)
        except DatabaseError:
            raise Refusal("storage") from None

    async def _evict(self, key: str, stay: _Stay[Resident], lingers: bool) -> None:
        lease, _key = place = _place(key)
        await asyncio.wait([stay.loading])
        if stay.loading.exception() is None:
            resident, lost = stay.loading.result(), lease.lost if lease else asyncio.Event()
            await _wait(lost, self._linger_seconds * lingers)
            if self._is_busy(resident) and self._deserted < self._most * _DESERTED_SHARE:
                await self._keep_while_busy(resident, lost)
            stay.closing = True
            await resident.close()
        del self._stays[place]
        if lease:
            lease.users -= 1

    async def _keep_while_busy(self, resident: Resident, lost: asyncio.Event) -> None:
        self._deserted += 1
        try:
            while self._is_busy(resident) and not lost.is_set():
                await _wait(lost, self._linger_seconds)
        finally:
            self._deserted -= 1


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _place(key: str) -> _Place:
    return current_lease.get(), key
