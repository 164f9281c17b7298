"""How this package's kernels are compiled."""

from games.core.kernels import KernelCompiler

_compile = KernelCompiler("games.pacman", "games.core")
# Kernels never allocate, which spares them Numba's reference counting on every call.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

kernel = _compile(**OPTIONS)
inner = _compile(**OPTIONS, no_cpython_wrapper=True)
"""For kernels that only other kernels call. They compile faster, but Python must not call them."""
inlined = _compile(**OPTIONS, no_cpython_wrapper=True, forceinline=True)
pasted = _compile(**OPTIONS, inline="always")
"""For links in a long chain of calls: each kernel compiles all that it calls once more."""
