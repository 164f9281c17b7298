"""These kernels have a cache of their own."""

from agents.backgammon.kernels.jit import OPTIONS
from games.core.kernels import KernelCompiler

_compile = KernelCompiler(
    "agents.td_gammon.kernels",
    "agents.backgammon.kernels",
    "games.backgammon",
    "games.core",
)

kernel = _compile(**OPTIONS)
inner = _compile(**OPTIONS, no_cpython_wrapper=True)
inlined = _compile(**OPTIONS, no_cpython_wrapper=True, forceinline=True)
