"""Finds the session of a stored game, for a room or a bot."""

import contextlib
from collections.abc import AsyncIterator, Collection
from typing import Any

from playground.live.control import ControlledSession
from playground.live.descriptor import GameDescriptor, all_descriptors, get_descriptor
from playground.live.models import Game
from playground.live.turns.session import TurnSession
from playground.realtime.cache import SessionCache
from playground.realtime.database import in_database_thread
from playground.realtime.warmup import warm_up


@contextlib.asynccontextmanager
async def loaded(
    game_name: str, game_id: str, *, warm: bool = True, lingers: bool = True
) -> AsyncIterator[ControlledSession[Any]]:
    """Keeps a game loaded. With `warm`, a first start waits for its kernels. Raises Refusal."""
    if warm and get_descriptor(game_name).is_available:
        await warm_up(game_name).wait()
    cache = _cache_for(get_descriptor(game_name))
    session = await cache.acquire(game_id)
    try:
        yield session
    finally:
        cache.release(game_id, lingers=lingers)


async def revise(game_ids: Collection[str]) -> None:
    """Have the loaded ones among these games follow what their room has stored."""
    caches = set(map(_cache_for, all_descriptors()))
    found = {key: each for cache in caches for key in game_ids if (each := await cache.peek(key))}
    stored = await in_database_thread(Game.objects.prefetch_related("seats").in_bulk, list(found))
    for key, session in found.items():
        await session.revise(stored.get(key))


def _cache_for(descriptor: GameDescriptor) -> SessionCache[ControlledSession[Any]]:
    return (descriptor.own_session or TurnSession).cache
