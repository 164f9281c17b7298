"""KLENT's update in a zero-sum matrix game: the reference that the lab's page is held to."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agents.klent.klent import improved_policy
from games.core import InputError

MATCHING_PENNIES = ((1, -1), (-1, 1))
ROCK_PAPER_SCISSORS = ((0, -1, 1), (1, 0, -1), (-1, 1, 0))

Floats = NDArray[np.float64]

# A probability that has underflowed still needs a logit.
_LEAST_PROBABILITY = 1e-300


def threshold(payoffs: ArrayLike) -> float:
    """‖R‖²/4, in the spectral norm."""
    return float(np.linalg.norm(_matrix(payoffs), 2)) ** 2 / 4


def is_guaranteed(payoffs: ArrayLike, alpha: float, beta: float) -> bool:
    """Whether policies near the fixed point must converge to it. They may without this."""
    return alpha * (alpha + 2 * beta) > threshold(payoffs)


def orbit(
    payoffs: ArrayLike, x: ArrayLike, y: ArrayLike, alpha: float, beta: float, steps: int
) -> tuple[Floats, Floats]:
    """Both players' policies, a row for the start and for each step. Raises InputError.

    `payoffs` go to the row player, whose policy is `x`. Both update at the same time.
    """
    matrix = _matrix(payoffs)
    if not (alpha >= 0 and beta >= 0 and 0 < alpha + beta < math.inf):
        raise InputError("alpha and beta must be numbers from 0 up, and not both 0")
    if steps < 0:
        raise InputError("steps must be at least 0")
    xs, ys = [_policy(x, matrix.shape[0])], [_policy(y, matrix.shape[1])]
    for _ in range(steps):
        row_values, column_values = matrix @ ys[-1], -matrix.T @ xs[-1]
        for policies, values in ((xs, row_values), (ys, column_values)):
            logits = np.log(np.maximum(policies[-1], _LEAST_PROBABILITY))
            policies.append(improved_policy(logits, values, alpha, beta))
    return np.array(xs), np.array(ys)


def _matrix(payoffs: ArrayLike) -> Floats:
    matrix = np.asarray(payoffs, np.float64)
    if matrix.ndim != 2 or not matrix.size or not np.isfinite(matrix).all():
        raise InputError("the payoffs must be a matrix of finite numbers")
    return matrix


def _policy(given: ArrayLike, actions: int) -> Floats:
    policy = np.asarray(given, np.float64)
    if policy.shape != (actions,) or not (policy >= 0).all() or not np.isclose(policy.sum(), 1):
        raise InputError(
            "a policy must be %(actions)s probabilities that add up to 1", actions=actions
        )
    return policy
