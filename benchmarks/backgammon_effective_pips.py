"""How far the estimated effective pip count is from the exact one, on the lowest ten points.

python -m benchmarks.backgammon_effective_pips
"""

import math
import random

import numba
import numpy as np

from agents.backgammon.cube_study.race import PIPS_A_ROLL, effective_pips
from agents.backgammon.kernels import Floats, Integers
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, Board

POINTS = 10
SAMPLES = 200
BINOMIALS = np.array(
    [[math.comb(n, k) for k in range(POINTS + 1)] for n in range(CHECKERS + POINTS + 1)]
)


@numba.njit
def rank(side: Board) -> int:
    checkers = total = 0
    for point in range(1, POINTS + 1):
        checkers += side[point]
        total += BINOMIALS[checkers + point - 1, point]
    return total


@numba.njit
def all_sides() -> Board:
    """By rank."""
    sides, side = np.zeros((BINOMIALS[-1, -1], POINTS + 1), np.int8), np.zeros(POINTS + 1, np.int8)
    for _ in range(len(sides) - 1):
        point = 1
        while side.sum() == CHECKERS:
            side[point] = 0
            point += 1
        side[point] += 1
        sides[rank(side)] = side
    return sides


@numba.njit
def mean_rolls(sides: Board, by_pips: Integers) -> Floats:
    """`after[rank, n, die]` is the least mean after n + 1 steps of that die."""
    means, after = np.zeros(len(sides), np.float32), np.zeros((len(sides), 4, 6), np.float32)
    pairs = np.empty((6, 6), np.float32)
    for at in by_pips[1:]:
        side, rear = sides[at], np.flatnonzero(sides[at])[-1]
        pairs[:] = after[at] = np.inf
        for die in range(6):
            for origin in range(1, rear + 1):
                target = origin - die - 1
                may_leave = rear <= HOME_POINTS and (target == 0 or origin == rear)
                if not side[origin] or not (target > 0 or may_leave):
                    continue
                side[origin] -= 1
                side[max(target, 0)] += 1
                stepped = rank(side)
                side[origin] += 1
                side[max(target, 0)] -= 1
                for steps in range(4):
                    mean = after[stepped, steps - 1, die] if steps else means[stepped]
                    after[at, steps, die] = min(after[at, steps, die], mean)
                for other in range(6):
                    pairs[die, other] = min(pairs[die, other], after[stepped, 0, other])
        total = after[at, 3].sum()
        for die in range(6):
            for other in range(die):
                total += 2 * min(pairs[die, other], pairs[other, die])
        means[at] = 1 + total / 36
    return means


def main() -> None:
    sides = all_sides()
    exact = PIPS_A_ROLL * mean_rolls(
        sides, np.argsort(sides @ np.arange(POINTS + 1, dtype=np.int16))
    )
    chance, errors = random.Random(0), []
    while len(errors) < SAMPLES:
        places = chance.choices(range(1, POINTS + 1), k=chance.choice([3, 10, CHECKERS, CHECKERS]))
        side = (CHECKERS - len(places), *(places.count(place) for place in range(1, BAR + 1)))
        count, is_exact = effective_pips(side)
        if not is_exact:
            errors.append(abs(count - exact[rank(np.array(side, np.int8))]))
    print(f"{SAMPLES} positions: off by {np.mean(errors):.2f} pips, and {max(errors):.2f} at most")


if __name__ == "__main__":
    main()
