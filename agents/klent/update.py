"""The two formulas of KLENT: the improved policy and the λ-return."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[Any]

ILLEGAL = -1e9
"""The logit of a move that does not exist."""


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def improved_policy(
    logits: ArrayLike, q: ArrayLike, alpha: float, beta: float, legal: ArrayLike | None = None
) -> Floats:
    """The π′ that maximises E[Q] − β·KL(π′‖π) + α·H(π′), along the last axis."""
    scores = (np.asarray(q) + beta * np.asarray(logits)) / (alpha + beta)
    return softmax(scores if legal is None else np.where(legal, scores, -np.inf))


def lambda_returns(
    values: Floats, results: Floats, trace_decay: ArrayLike, discount: float = 1
) -> Floats:
    """By step, along the first axis. All are for one seat, so nobody's sign is ever flipped.

    `results` is NaN where the step did not end its game. So are an unfinished game's returns.
    """
    returns, following = np.empty_like(values), np.nan
    for step, decay in reversed(list(enumerate(np.broadcast_to(trace_decay, values.shape)))):
        returns[step] = np.where(np.isnan(results[step]), following, results[step])
        following = discount * ((1 - decay) * values[step] + decay * returns[step])
    return returns


def sample(policies: Floats, random: np.random.Generator) -> NDArray[np.int64]:
    """An index for each row, never one whose probability is 0."""
    totals = policies.cumsum(axis=-1)
    return np.sum(totals <= random.random((len(totals), 1)) * totals[:, -1:], axis=-1)  # type: ignore[no-any-return]
