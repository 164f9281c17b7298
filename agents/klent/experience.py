"""What one phase of self-play leaves for the network to fit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.simulator import Integers, Symmetry
from agents.klent.update import Floats


class Experience(NamedTuple):
    """A row for each move that was made, as its player saw it."""

    planes: NDArray[np.uint8]
    moves: Integers
    legal: NDArray[np.bool_]
    policies: Floats
    chosen: Integers  # a column of `moves`
    returns: Floats

    def rows(self, indexes: NDArray[np.integer] | NDArray[np.bool_]) -> "Experience":
        return Experience._make(column[indexes] for column in self)


def batches(
    experience: Experience, size: int, symmetries: Sequence[Symmetry], random: np.random.Generator
) -> Iterator[Experience]:
    """One shuffled pass, each row in one of the symmetries. The last batch is filled up."""
    order = random.permutation(len(experience.planes))
    for indexes in np.resize(order, (-(-len(order) // size), size)):
        batch = experience.rows(indexes)
        inputs = batch.planes.reshape(size, -1)
        for first, symmetry in enumerate(symmetries):
            share = slice(first, None, len(symmetries))
            inputs[share] = inputs[share][:, symmetry.inputs]
            batch.moves[share] = symmetry.moves[batch.moves[share]]
        yield batch
