"""How shows share the threads on which agents think."""

import asyncio
import threading
from unittest.mock import AsyncMock

from games.core import Seed
from games.twenty48 import TWENTY48
from playground.play.twenty48.shows import session
from playground.play.twenty48.shows.race import Race
from playground.play.twenty48.shows.store import ShowState
from playground.realtime.thinking import Priority, pool
from tests.support.client import PATIENCE_SECONDS


def endless_thinker(release):
    race = Race(1, TWENTY48.settings({}), Seed.from_text("1"), ["corner"])
    race.tick = lambda *_, **__: release.wait()
    game = ShowState(id="", host="", pace=1, restarts=True, thinking="20ms", by_hand=False)
    show = session.ShowSession(game, race)
    show.hub.viewers.append(object())
    show.save = show.publish = AsyncMock()
    return show


def test_long_thoughts_leave_threads_for_people_and_all_get_their_turn(monkeypatch):
    async def crowd():
        monkeypatch.setattr(
            session, "_long_thoughts", asyncio.Semaphore(session.LONG_THINKING_THREADS)
        )
        release = threading.Event()
        shows = [endless_thinker(release) for _ in range(2 * pool.threads)]
        thinking = asyncio.gather(*(show._advance() for show in shows))
        try:
            await asyncio.sleep(0)
            assert sum(show.lock.locked() for show in shows) < pool.threads
            await asyncio.wait_for(pool.run(Priority.OPPONENT, list), PATIENCE_SECONDS)
        finally:
            release.set()
            await thinking
        assert all(show.publish.await_count for show in shows)

    asyncio.run(crowd())
