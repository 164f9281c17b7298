"""How this package's kernels are compiled."""

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import KernelCompiler

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]

_compile = KernelCompiler("agents.backgammon.kernels", "games.backgammon")
# Kernels never allocate, which spares them Numba's reference counting on every call.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": True, "no_cfunc_wrapper": True}

kernel = _compile(**_OPTIONS)
inner = _compile(**_OPTIONS, no_cpython_wrapper=True)
"""For kernels that only other kernels call. They compile faster, but Python must not call them."""
