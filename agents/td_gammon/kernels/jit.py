"""How this package's kernels are compiled."""

from agents.backgammon.kernels.jit import OPTIONS
from games.core.kernels import KernelCompiler

_compile = KernelCompiler(
    "agents.td_gammon", "agents.backgammon.kernels", "games.backgammon", "games.core"
)

kernel = _compile(**OPTIONS)
inner = _compile(**OPTIONS, no_cpython_wrapper=True)
inlined = _compile(**OPTIONS, no_cpython_wrapper=True, forceinline=True)
