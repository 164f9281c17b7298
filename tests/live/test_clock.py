from playground.live.clock import Clock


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
