from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from playground.live import timekeeper
from playground.live.clock import Clock
from tests.support.loops import run_async


def test_the_delay_is_free_and_does_not_add_up():
    clock = Clock.new(60, 12, seats=2).switched(100, 0, new_turn=True)
    assert clock.at(105).remaining == (60, 60)
    clock = clock.switched(105, 1, new_turn=True)
    assert clock.at(120).remaining == (60, 57)
    assert clock.switched(120, 0, new_turn=True).at(133).remaining == (59, 57)


def test_rolling_does_not_renew_the_delay():
    clock = Clock.new(60, 12, seats=2).switched(0, 0, new_turn=True).switched(10, 0)
    assert clock.at(20).remaining == (52, 60)


def test_the_flag_falls_at_zero():
    clock = Clock.new(60, 12, seats=2).switched(0, 1, new_turn=True)
    assert (clock.flagged(71.9), clock.flagged(72)) == (None, 1)
    assert clock.switched(30, None).flagged(1000) is None


def test_a_stored_clock_is_stopped():
    running = Clock.new(60, 2, seats=2).switched(0, 0).at(10)
    assert Clock.from_stored(running.stored()).at(10_000).remaining == (52, 60)


@dataclass(frozen=True)
class TimedSitting:
    clock: Clock
    paused: str = ""
    forfeit: object = None


@pytest.mark.parametrize("monotonic_after_sleep", [10.1, 3610])
def test_a_closed_lid_pauses_and_charges_nobody(monkeypatch, monotonic_after_sleep):
    now = {"monotonic": 10, "wall": 5000}
    clocks = SimpleNamespace(monotonic=lambda: now["monotonic"], time=lambda: now["wall"])
    monkeypatch.setattr(timekeeper, "time", clocks)
    committed = []

    async def commit(sitting):
        committed.append(sitting)

    sitting = TimedSitting(Clock.new(60, 0, seats=2).switched(0, 0))
    keeper = timekeeper.Timekeeper(SimpleNamespace(sitting=sitting, commit=commit))
    now.update(monotonic=monotonic_after_sleep, wall=8600)
    run_async(keeper.check())
    [paused] = committed
    assert (paused.paused, paused.forfeit) == ("restart", None)
    assert (paused.clock.remaining, paused.clock.running) == ((50, 60), None)
