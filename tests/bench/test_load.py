"""That the load benchmarks count what happens. What they measure is no matter for a test."""

import asyncio

import pytest

from playground.bench import school
from playground.bench.checking import run_checks
from playground.bench.deployment import Deployment
from playground.bench.viewers import watch_one_game


@pytest.fixture
def site(server):
    return Deployment(getattr(server, "servers", [server]), nginx=getattr(server, "nginx", None))


def test_the_school_plays_both_games(site, monkeypatch):
    for name, seconds in {"_PERIOD": 0.1, "_WARM_UP": 0, "_GRACE": 0}.items():
        monkeypatch.setattr(school, f"{name}_SECONDS", seconds)
    result = asyncio.run(school.run_school(site, 2, 2, 1))
    assert 0 < result["actions"] <= 22
    assert all(game["p95_ms"] > 0 for game in result["games"].values())


def test_viewers_get_frames(site):
    result = asyncio.run(watch_one_game(site, 3, 2, "starter"))
    assert result["frames"] > 0
    assert 0 < result["slowest_hz"] <= result["median_hz"]


def test_a_lecture_checks_beside_a_class_at_play(site):
    result = asyncio.run(run_checks(site, ["minimax"], 4, 2, "free-2048", 0.4))
    assert (result["checked"], result["passed"], result["refused"]) == (4, 2, 0)
    assert result["alone"]["actions"] > 0 < result["beside"]["actions"]
