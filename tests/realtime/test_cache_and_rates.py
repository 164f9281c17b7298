"""The session cache and the rate limit, without a server."""

import asyncio
from types import SimpleNamespace

import pytest

from playground.common import rates
from playground.common.errors import Refusal
from playground.realtime.cache import SessionCache
from playground.visitors.identity import clean_name
from tests.support.loops import eventually, run_async


def test_a_game_is_loaded_once_and_closed_after_its_last_user():
    events = []

    async def load(key):
        events.append(f"load {key}")
        if key == "missing":
            raise Refusal("unknown_game")

        async def close():
            events.append(f"close {key}")

        return SimpleNamespace(close=close)

    async def scenario():
        cache = SessionCache(load, linger_seconds=0)
        first, second = await asyncio.gather(cache.acquire("a"), cache.acquire("a"))
        assert first is second
        cache.release("a")
        await asyncio.sleep(0.01)
        assert events == ["load a"]
        cache.release("a")
        await eventually(lambda: "close a" in events)
        assert await cache.acquire("a") is not first
        with pytest.raises(Refusal):
            await cache.acquire("missing")

    run_async(scenario())
    assert events == ["load a", "close a", "load a", "load missing"]


def test_a_rate_limit_refills_for_each_key(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: now[0]))
    limit = rates.RateLimit(per_second=2, burst=3)
    assert [limit.allow("a") for _ in range(4)] == [True, True, True, False]
    assert limit.allow("b")
    now[0] = 0.5
    assert [limit.allow("a") for _ in range(2)] == [True, False]
    now[0] = 1000
    assert sum(limit.allow("a") for _ in range(10)) == 3


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ada \t Lovelace\n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("a\x00b\u202ec", "abc"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("\u200d \u200b", ""),
    ],
)
def test_names_are_cleaned(typed, name):
    assert clean_name(typed) == name


def test_a_long_name_is_refused():
    with pytest.raises(Refusal, match="at most 40"):
        clean_name("x" * 41)
