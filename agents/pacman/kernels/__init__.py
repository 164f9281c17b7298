"""The search's simulations as Numba kernels, and how this package's kernels are compiled."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from games.core.kernels import lean_decorators

kernel, inner, inlined, inlined_early = lean_decorators(
    "agents.pacman", "games.pacman", "games.core"
)


def _copy_record(_typing: Any, target: Any, source: Any) -> Any:
    """Numba's own assignment of a record moves it byte by byte."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, target.size), 1)

    return (types.void(target, source), generate) if target == source else None


copy_record: Callable[[Any, Any], None] = intrinsic(_copy_record)
