"""Runs any grid game's kernels over many positions. They arrive as function pointers."""

import numba
import numpy as np
from numpy.typing import NDArray

from games.boards.grid.position import POSITION, Observe, Planes, Play, Positions
from games.core.kernels import KernelCompiler

RECORD = numba.from_dtype(POSITION)
PLAY = numba.types.FunctionType(numba.void(RECORD, numba.int64))
_OBSERVE = numba.types.FunctionType(numba.void(RECORD, numba.uint8[:, ::1]))

_kernel = KernelCompiler("games.boards", "games.core")


@_kernel(signature_or_function=numba.void(PLAY, RECORD[::1], numba.int64[::1]))
def play_all(play: Play, positions: Positions, actions: NDArray[np.int64]) -> None:
    """Trusts that the actions are legal."""
    for index in range(len(positions)):
        play(positions[index], actions[index])


@_kernel(signature_or_function=numba.void(_OBSERVE, RECORD[::1], numba.uint8[:, :, ::1]))
def observe_all(observe: Observe, positions: Positions, planes: Planes) -> None:
    for index in range(len(positions)):
        observe(positions[index], planes[index])
