"""The pool on which agents think."""

import asyncio
import threading

from playground.realtime.thinking import Priority, ThinkingPool
from tests.support.loops import run_async


def test_opponents_think_before_hints_and_watched_agents():
    async def scenario():
        pool, order, gate, busy = ThinkingPool(1), [], threading.Event(), threading.Event()
        blocker = asyncio.create_task(
            pool.run(Priority.OPPONENT, lambda: (busy.set(), gate.wait(30)))
        )
        await asyncio.to_thread(busy.wait, 30)
        assert not pool.crowded
        queued = [
            asyncio.create_task(pool.run(priority, lambda name=name: order.append(name)))
            for name, priority in [
                ("watched", Priority.WATCHED),
                ("dropped", Priority.HINT),
                ("hint", Priority.HINT),
                ("opponent", Priority.OPPONENT),
            ]
        ]
        await asyncio.sleep(0)
        assert pool.crowded
        dropped = queued.pop(1)
        dropped.cancel()
        await asyncio.wait([dropped])
        gate.set()
        await asyncio.gather(blocker, *queued)
        return order

    assert run_async(scenario()) == ["opponent", "hint", "watched"]
