"""This process's leases. A *domain* is what one process owns whole, such as a room with its games.

Work runs under the lease in `current_lease`, and every task that it starts inherits it. On SQLite
there is none.
"""

import asyncio
import atexit
import contextlib
import contextvars
import logging
import os
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.db import DatabaseError

from playground.cluster import store
from playground.cluster.store import connected_thread, reconnecting
from playground.common.errors import Refusal

_log = logging.getLogger(__name__)

Result = TypeVar("Result")

_RENEW_SECONDS = 1

# Two threads, because a claim may wait for the last owner's write, and renewals must not.
_claiming, _renewing = connected_thread("claims"), connected_thread("renewals")


@dataclass
class _Process:
    """What this process writes into its leases. It learns its address from its connections."""

    node: str
    address: str = ""


process = _Process(f"{os.getpid()}-{secrets.token_hex(8)}")


class OwnedElsewhere(Refusal):
    """`address` is where nginx reaches the owner, as host and port."""

    def __init__(self, address: str) -> None:
        super().__init__("busy")
        self.address = address


class Lease:
    """Held while anything uses it. Once lost, it never comes back: a new one loads all afresh."""

    def __init__(self, domain: str, token: str) -> None:
        self.domain, self.token = domain, token
        self.loop = asyncio.get_running_loop()
        self.lost = asyncio.Event()
        self.users = 0

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        self.users += 1
        outer = current_lease.set(self)
        try:
            yield
        finally:
            current_lease.reset(outer)
            self.users -= 1

    def lose(self) -> None:
        if _held.get(self.domain) is self:
            del _held[self.domain]
            self.lost.set()
            _ended.add(self.token)


current_lease: contextvars.ContextVar[Lease | None] = contextvars.ContextVar("lease", default=None)

_held: dict[str, Lease] = {}
_ended: set[str] = set()
_claims: dict[str, asyncio.Task[Lease]] = {}
_renewal: list[asyncio.Task[None]] = []


async def claim(domain: str) -> Lease:
    """Use it at once, since an idle lease is given up. Raises OwnedElsewhere or DatabaseError."""
    if lease := _held.get(domain):
        return lease
    if domain not in _claims:
        _claims[domain] = task = asyncio.create_task(_claim(domain))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(_claims[domain])


@contextlib.asynccontextmanager
async def owning(domain: str) -> AsyncIterator[None]:
    """Raises OwnedElsewhere or DatabaseError."""
    with (await claim(domain)).in_use() if settings.DATABASE_URL else contextlib.nullcontext():
        yield


async def look_up(query: Callable[..., Result], *arguments: Any) -> Result:
    """A small read that belongs to no lease, and waits for no move. Raises DatabaseError."""
    return await asyncio.wrap_future(_claiming.submit(reconnecting, query, *arguments))


async def _claim(domain: str) -> Lease:
    token = secrets.token_hex(16)
    try:
        owner = await look_up(store.claim, domain, process.node, process.address, token)
    finally:
        del _claims[domain]
    if owner is not None:
        raise OwnedElsewhere(owner)
    if not _renewal:
        _renewal.append(asyncio.create_task(_keep_renewing(), context=contextvars.Context()))
        atexit.register(_hand_over)
    _held[domain] = Lease(domain, token)
    return _held[domain]


async def _keep_renewing() -> None:
    """From the event loop, so that a process whose loop hangs loses what it owns."""
    idle: set[Lease] = set()
    is_failing = False
    while True:
        await asyncio.sleep(_RENEW_SECONDS)
        for lease in idle:
            if not lease.users:
                lease.lose()
        idle = {lease for lease in _held.values() if not lease.users}
        try:
            await _renew(list(_held.values()), set(_ended))
        except DatabaseError as error:
            if not is_failing:
                _log.error("Cannot renew the leases: %s", error)
            is_failing = True
        else:
            is_failing = False


async def _renew(leases: list[Lease], ended: set[str]) -> None:
    if leases:
        tokens = [lease.token for lease in leases]
        kept = await asyncio.wrap_future(_renewing.submit(reconnecting, store.renew, tokens))
        for lease in leases:
            if lease.token not in kept:
                _log.warning("Another process has taken over %s", lease.domain.partition(":")[0])
                lease.lose()
    if ended:
        _ended.difference_update(ended)
        _claiming.submit(reconnecting, store.give_up, ended)  # If this fails, they expire.


def _hand_over() -> None:
    """After an orderly stop, the next owner need not wait."""
    with contextlib.suppress(DatabaseError):
        store.give_up([*_ended, *(lease.token for lease in _held.values())])
