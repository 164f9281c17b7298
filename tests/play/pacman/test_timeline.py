from games.pacman.game import PACMAN
from playground.play.pacman.timeline import REWIND_TICKS, Timeline
from tests.support.pacman import SEED, after, arrange, place


def advanced(state, ticks):
    timeline = Timeline(PACMAN, SEED, state)
    for _ in range(ticks):
        timeline.advance()
    return timeline


def test_a_late_turn_gives_the_game_that_a_timely_one_would_have():
    state = arrange(pacman=(31, 4, "W"), ghosts=[(92, 116, "W")], team="random")
    timeline = advanced(state, 7)
    timeline.mark_shown()
    timeline.steer(2, "S")
    assert timeline.state == after(state, "--SSSSS")
    assert place(timeline.state) == (28, 8, "S")
    assert [each.tick for each in timeline.to_show()] == [3, 4, 5, 6, 7]


def test_a_turn_reaches_back_no_further_than_the_window_or_the_last_turn():
    state = arrange(pacman=(60, 4, "W"))
    timeline = advanced(state, REWIND_TICKS + 5)
    timeline.steer(0, "E")
    assert timeline.state == after(state, "-" * 5 + "E" * REWIND_TICKS)
    timeline.steer(12, "W")
    timeline.steer(6, "N")
    timeline.steer(10**9, "S")
    timeline.advance()
    timeline.settle(timeline.now)
    assert "".join(timeline.unsaved) == "-----EEEEEEENNNS"


def test_a_death_is_hidden_until_settled_and_a_turn_from_before_it_undoes_it():
    state = arrange(pacman=(44, 4, "E"), ghosts=[(54, 4, "W")])
    timeline = advanced(state, 8)
    assert (timeline.is_dying, timeline.state.tick) == (True, 4)
    assert [each.lives for each in timeline.to_show()] == [3, 3, 3]
    timeline.steer(3, "W")
    assert (timeline.has_unsettled_ending, timeline.state) == (False, after(state, "---WWWWW"))


def test_a_turn_from_after_the_death_is_too_late():
    timeline = advanced(arrange(pacman=(44, 4, "E"), ghosts=[(54, 4, "W")]), 8)
    timeline.steer(4, "W")
    timeline.settle(3)
    assert not timeline.has_unsaved_ending
    timeline.settle(4)
    assert timeline.has_unsaved_ending
    assert [(each.tick, each.lives) for each in timeline.to_show()] == [(4, 2)]
    assert (timeline.now, timeline.wish, timeline.unsaved) == (4, "-", ["-"] * 4)
