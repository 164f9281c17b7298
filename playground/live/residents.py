"""Keeps one loaded copy of each game while sockets use it, and for a while after."""

import asyncio
import math
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from playground.live.errors import Refusal


class _Closable(Protocol):
    async def close(self) -> None: ...


Resident = TypeVar("Resident", bound=_Closable)


@dataclass
class _Stay(Generic[Resident]):
    loading: asyncio.Task[Resident]
    users: int = 0
    eviction: asyncio.Task[None] | None = None
    closing: bool = False


class Residents(Generic[Resident]):
    def __init__(
        self,
        load: Callable[[str], Coroutine[Any, Any, Resident]],
        linger_seconds: float = 60,
        most: float = math.inf,
    ) -> None:
        self._most = most
        self._load = load
        self._linger_seconds = linger_seconds
        self._stays: dict[str, _Stay[Resident]] = {}

    async def acquire(self, key: str) -> Resident:
        """Pair each call that returns with one `release`."""
        while (stay := self._stays.get(key)) and stay.closing and stay.eviction:
            await asyncio.wait([stay.eviction])
        if stay is None:
            if len(self._stays) >= self._most:
                raise Refusal("busy")
            stay = self._stays[key] = _Stay(asyncio.create_task(self._load(key)))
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
        if (stay := self._stays.get(key)) is None or stay.closing:
            return None
        if not stay.loading.done():
            await asyncio.wait([stay.loading])
        return None if stay.loading.exception() else stay.loading.result()

    def release(self, key: str, *, lingers: bool = True) -> None:
        stay = self._stays[key]
        stay.users -= 1
        if stay.users == 0:
            stay.eviction = asyncio.create_task(self._evict(key, stay, lingers))

    async def _evict(self, key: str, stay: _Stay[Resident], lingers: bool) -> None:
        await asyncio.wait([stay.loading])
        if stay.loading.exception() is None:
            await asyncio.sleep(self._linger_seconds * lingers)
            stay.closing = True
            await stay.loading.result().close()
        del self._stays[key]
