"""The pool on which agents think."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from playground.realtime import thinking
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


def test_a_job_gets_less_time_the_more_others_wait_and_the_longer_it_has_waited(monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(thinking, "time", clock)
    pool, gate = ThinkingPool(1), threading.Event()

    def think():
        seconds = pool.seconds_to_think()
        clock.now += seconds
        return seconds

    async def scenario():
        alone = await pool.run(Priority.OPPONENT, think)
        work = [lambda: gate.wait(30), *[think] * 30]
        jobs = [asyncio.create_task(pool.run(Priority.OPPONENT, each)) for each in work]
        await asyncio.sleep(0)
        clock.now += 0.9
        gate.set()
        return alone, (await asyncio.gather(*jobs))[1:]

    alone, together = run_async(scenario())
    assert alone == 1.5
    assert together == pytest.approx([0.6 / 30] * 30)
