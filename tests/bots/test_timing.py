import pytest

from playground.bots.timing import Pacer, thinking_time


@pytest.mark.parametrize(
    ("elapsed", "reported", "charged"), [(0.9, 0.01, 0.01), (3, 0, 2), (0.2, 5, 0.2)]
)
def test_a_second_of_lag_is_free(elapsed, reported, charged):
    assert thinking_time(elapsed, reported) == charged


def moments(trips):
    """When each move is played, for pairs of its thinking and its lag."""
    pacer, played, now = Pacer(0.1, now=0), [], 0
    for thought, lag in trips:
        now += thought + lag
        now += pacer.delay(thought, now)
        played.append(round(now, 2))
    return played


def test_lag_is_made_up_but_thought_and_long_stops_are_not():
    assert moments([(0, 0.01)] * 3) == [0.1, 0.2, 0.3]
    assert moments([(0, 0.25), (0, 0), (0, 0), (0, 0)]) == [0.25, 0.25, 0.3, 0.4]
    assert moments([(0.25, 0), (0, 0)]) == [0.25, 0.35]
    assert moments([(0, 5), (0, 0)]) == [5, 5.1]
