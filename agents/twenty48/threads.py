"""Training on several threads, which share one table without locks (Hogwild).

Two threads rarely change the same entry at once, and then one small change is lost.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

_SECONDS = 0.5


def side_by_side(pieces: Sequence[Callable[[], int]]) -> int:
    """Repeat each piece on a thread of its own for a while, and add up what they return.

    A single piece runs once, so that no clock has a say in the result.
    """
    if len(pieces) == 1:
        return pieces[0]()
    end = time.monotonic() + _SECONDS

    def repeat(piece: Callable[[], int]) -> int:
        total = piece()
        while time.monotonic() < end:
            total += piece()
        return total

    with ThreadPoolExecutor(len(pieces)) as pool:
        return sum(pool.map(repeat, pieces))
