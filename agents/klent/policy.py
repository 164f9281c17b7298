"""The records that self-play, search and fitting pass to each other, and drawing from a policy."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.simulator import Integers, Observation, States

Floats = NDArray[Any]

ILLEGAL = -1e9
"""The logit of a move that does not exist."""

Evaluate = Callable[[Observation], tuple[Floats, Floats]]
"""Gives the logits and Q of each listed move."""


class Choice(NamedTuple):
    chosen: Integers  # a column of each game's listed moves
    policies: Floats  # π′, the improved policy
    logits: Floats  # of π, the network's policy
    q: Floats
    calls: int  # of the simulator


Choose = Callable[[States, Observation], Choice]


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def sample(policies: Floats, random: np.random.Generator) -> NDArray[np.int64]:
    """An index for each row, never one whose probability is 0."""
    totals = policies.cumsum(axis=-1)
    return np.sum(totals <= random.random((len(totals), 1)) * totals[:, -1:], axis=-1)  # type: ignore[no-any-return]


class Experience(NamedTuple):
    """A row for each move that was made, as its player saw it."""

    planes: NDArray[np.uint8]
    moves: Integers
    legal: NDArray[np.bool_]
    policies: Floats
    chosen: Integers  # a column of `moves`
    returns: Floats
    owners: Floats | None = None  # by cell, when the game was over: 1 for the mover

    def rows(self, indexes: NDArray[np.integer] | NDArray[np.bool_] | slice) -> "Experience":
        return Experience._make(None if column is None else column[indexes] for column in self)
