"""How this package's kernels are compiled."""

from games.core.kernels import LEAN, KernelCompiler

_compile = KernelCompiler("games.pacman", "games.core")

kernel = _compile(**LEAN)
inner = _compile(**LEAN, no_cpython_wrapper=True)
"""For kernels that only other kernels call. They compile faster, but Python must not call them."""
inlined = _compile(**LEAN, no_cpython_wrapper=True, forceinline=True)
pasted = _compile(**LEAN, inline="always")
"""For links in a long chain of calls: each kernel compiles all that it calls once more."""
