"""When to report. By work and not by the clock, so that curves repeat from their seed."""

_GROWTH = 5


def work_until_report(done: int, in_a_second: int) -> int:
    """Reports come closer together at first, where most is learned."""
    return min(in_a_second, done // _GROWTH + 1)
