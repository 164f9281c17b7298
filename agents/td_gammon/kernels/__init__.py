"""TD-Gammon's network and McGammon's playouts as Numba kernels, and how they are compiled."""

from agents.backgammon.kernels import OPTIONS
from games.core.kernels import KernelCompiler

_compile = KernelCompiler(
    "agents.td_gammon", "agents.backgammon.kernels", "games.backgammon", "games.core"
)

kernel = _compile(**OPTIONS)
inner = _compile(**OPTIONS, no_cpython_wrapper=True)
inlined = _compile(**OPTIONS, no_cpython_wrapper=True, forceinline=True)
