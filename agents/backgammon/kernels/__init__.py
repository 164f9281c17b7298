"""The network's arithmetic as Numba kernels, and how they are compiled."""

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import LEAN, KernelCompiler

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]

_compile = KernelCompiler("agents.backgammon.kernels", "games.backgammon")
OPTIONS = LEAN | {"fastmath": True}

kernel = _compile(**OPTIONS)
inner = _compile(**OPTIONS, no_cpython_wrapper=True)
"""For kernels that only other kernels call. They compile faster, but Python must not call them."""
inlined = _compile(**OPTIONS, no_cpython_wrapper=True, forceinline=True)
strict = _compile(**LEAN, fastmath=False, no_cpython_wrapper=True)
"""An inner kernel whose arithmetic rounds as Python's does."""
