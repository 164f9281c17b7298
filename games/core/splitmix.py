"""SplitMix64 for kernels: add GAMMA to a counter, and pass the counter to `below`."""

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import KernelCompiler

GAMMA = np.uint64(0x9E3779B97F4A7C15)

_inlined = KernelCompiler("games.core")(_nrt=False, forceinline=True)


def new_counter(seed: int) -> NDArray[np.uint64]:
    """In an array, so that kernels can advance it."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64)


@_inlined
def below(counter: np.uint64, bound: int) -> int:
    """A number from 0 up to `bound`, which is at most 2**31."""
    word = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    word ^= word >> np.uint64(31)
    return int(np.int64(word >> np.uint64(32)) * bound >> 32)
