"""How this package's kernels are compiled, and the primitives that they share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from games.core.kernels import LEAN, KernelCompiler
from games.core.splitmix import GAMMA, below

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]
Indices = NDArray[np.uint32]
Counts = NDArray[np.int64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

_compile = KernelCompiler("agents.twenty48", "games.core")
kernel = _compile(**LEAN)
inlined = _compile(_nrt=False, error_model="numpy", forceinline=True)
"""For inner loops, where passing a record of arrays would cost more than the work."""


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        offset = context.cast(builder, arguments[1], index, types.intp)
        address = builder.bitcast(builder.gep(view.data, [offset]), cgutils.voidptr_t)
        word = ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        call = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = word(0), word(3), word(1)
        builder.call(call, [address, for_reading, keep_close, is_data])

    return types.void(array, index), generate


prefetch: Callable[[NDArray[Any], Any], None] = intrinsic(_prefetch)


@kernel
def random_below(state: Words, bound: int) -> int:
    state[0] += GAMMA
    return below(state[0], bound)
