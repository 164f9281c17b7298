"""How this package's kernels are compiled."""

from games.core.kernels import LEAN, KernelCompiler

_compile = KernelCompiler("agents.critics.samuel.kernels", "games.boards.checkers", "games.core")

kernel = _compile(**LEAN)
inner = _compile(**LEAN, no_cpython_wrapper=True)
"""For kernels that Python must not call."""
