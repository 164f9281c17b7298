"""A residual network's trunk, packed for the kernels."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from agents.klent.architecture import Design, Parameters
from agents.klent.kernels import passes, plans
from agents.klent.kernels.instructions import HAS_BFLOAT16, TILE_ROWS
from agents.klent.kernels.passes import Factors, Floats
from agents.klent.simulator import Layout

_CACHE_LINE = 64
_WIDEST_TILE = 32
# A group with more cells and channels than this would leave the processor's second cache.
_GROUP_VALUES = 50_000
_GROUPS_AT_ONCE = 4


def has_kernels(design: Design) -> bool:
    return design.trunk == "residual" and design.width % _WIDEST_TILE == 0


def aligned(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    """Zeros. A vector that lies across two cache lines takes twice as long to load."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    return room[start : start + size].view(dtype).reshape(shape)


class Trunk:
    """`is_rough` multiplies in bfloat16, where the processor can: twice as fast, to 2 or 3 digits.

    Threads may share one.
    """

    def __init__(self, design: Design, parameters: Parameters, *, is_rough: bool = False) -> None:
        self._depth, self._width = design.depth, design.width
        self._in_word = 2 if is_rough and HAS_BFLOAT16 else 1
        self._type: type = np.int16 if self._in_word > 1 else np.float32
        blocks = [f"trunk.{block}" for block in range(design.depth)]
        layers = [f"{block}.{half}" for block in blocks for half in ("first", "second")]
        news = [f"{block}.news" for block in blocks]
        self._names = ["stem", *layers, *news]

        def stacked(names: list[str], part: str) -> Floats:
            return np.stack([np.asarray(parameters[f"{name}.{part}"]) for name in names])

        stem = stacked(["stem"], "weights").reshape(9, -1, self._width)
        stem = np.pad(stem, ((0, 0), (0, -stem.shape[1] % TILE_ROWS), (0, 0)))
        biases = stacked(["stem", *layers], "bias")
        biases[1::2] += stacked(news, "bias")
        self._channels, self._layers = stem.shape[1], stacked(layers, "weights")
        self._weights = passes.Weights(
            self._packed(stem[None])[0],
            self._packed(self._layers),
            biases,
            stacked(news, "weights"),
        )

    def has(self, parameter: str) -> bool:
        return parameter.rpartition(".")[0] in self._names

    def positions_at_once(self, layout: Layout) -> int:
        """How many positions a call should get, for its results to stay in the cache."""
        return _GROUPS_AT_ONCE * self._group(layout)

    def forward(self, layout: Layout, planes: NDArray[np.uint8]) -> Floats:
        """By position, row, column and channel."""
        boards = self.reusable_forward(layout, len(planes))(planes)
        return boards.reshape(len(planes), layout.rows, layout.columns, self._width)

    def reusable_forward(self, layout: Layout, most: int) -> Callable[[NDArray[np.uint8]], Floats]:
        """For up to so many positions, by position, cell and channel. Each call reuses the room."""
        group = min(most, self._group(layout))
        kept, scratch = self._activations(layout, group, 1), self._scratch(layout, group)
        room = aligned(np.float32, most, layout.cells, self._width)

        def forward(planes: NDArray[np.uint8]) -> Floats:
            out = room[: len(planes)]
            for first in range(0, len(planes), group):
                rows = slice(first, first + group)
                self._forward(layout, planes[rows], kept, scratch, out[rows])
            return out

        return forward

    def gradients(
        self,
        layout: Layout,
        planes: NDArray[np.uint8],
        of_output: Callable[[slice, Floats], Floats],
    ) -> Parameters:
        """Of a loss, given what turns these rows' output into its gradient.

        The number of positions is a multiple of `positions_at_once`.
        """
        group, at_once, width = self._group(layout), self.positions_at_once(layout), self._width
        layers, sides = 2 * self._depth, (layout.rows, layout.columns)
        kept = [self._activations(layout, group, layers) for _ in range(_GROUPS_AT_ONCE)]
        scratch, news = self._scratch(layout, group), np.zeros_like(self._weights.news)
        room = aligned(self._type, 3, _height(layout, group) * max(width, self._channels))
        totals = passes.Gradients(
            aligned(np.float32, 9 * self._channels * width),
            aligned(np.float32, layers, 9 * width * width),
            aligned(np.float32, layers + 1, group * width),
        )
        sums, biases = totals.sums.reshape(-1, group, width), np.zeros_like(self._weights.biases)
        backwards = (
            plans.convolution(*sides, group, width // self._in_word),
            plans.weight_gradient(*sides, group // self._in_word, self._channels),
            plans.weight_gradient(*sides, group // self._in_word, width),
        )
        out = aligned(np.float32, _GROUPS_AT_ONCE, group, *sides, width)
        for first in range(0, len(planes), at_once):
            rows = slice(first, first + at_once)
            for part, each, board in zip(np.split(planes[rows], len(kept)), kept, out, strict=True):
                self._forward(layout, part, each, scratch, board)
            given = of_output(rows, out.reshape(at_once, *sides, width))
            for back, each in zip(given.reshape(len(kept), group, -1, width), kept, strict=True):
                passes.backward(self._reversed, backwards, back, each, scratch, room, totals)
                biases += sums.sum(1)
                news += each.means.reshape(-1, group, width).mT @ sums[1::2]
        stem = totals.stem.reshape(9, -1, width)[:, : layout.planes]
        found: Parameters = {}
        for name, weights, bias in zip(
            self._names, [stem, *totals.layers, *news], [*biases, *biases[1::2]], strict=True
        ):
            found |= {f"{name}.weights": weights.reshape(-1, width), f"{name}.bias": bias}
        return found

    @functools.cached_property
    def _reversed(self) -> passes.Weights:
        """A gradient goes back by a convolution too, with the neighbours and channels swapped."""
        layers = self._layers.reshape(-1, 9, self._width, self._width)[:, ::-1].mT
        return self._weights._replace(
            layers=self._packed(layers), news=self._weights.news.mT.copy()
        )

    def _forward(
        self,
        layout: Layout,
        planes: NDArray[np.uint8],
        kept: passes.Activations,
        scratch: passes.Scratch,
        out: Floats,
    ) -> None:
        shape = layout.rows, layout.columns, len(planes)
        stem = plans.convolution(*shape, self._channels // self._in_word)
        layer = plans.convolution(*shape, self._width // self._in_word)
        planes = np.ascontiguousarray(planes).reshape(len(planes), layout.cells, layout.planes)
        out = out.reshape(len(planes), layout.cells, self._width)
        passes.forward(self._weights, stem, layer, planes, kept, scratch, out)

    def _group(self, layout: Layout) -> int:
        """A power of two, so that it divides the usual batches."""
        fitting = max(_GROUP_VALUES // (layout.cells * self._width), TILE_ROWS)
        return min(32, 1 << fitting.bit_length() - 1)

    def _packed(self, matrices: Floats) -> Factors:
        """Each as a product's right factor, whose words run down its columns."""
        words: Factors = matrices.reshape(len(matrices), -1, self._in_word, self._width)
        if self._in_word > 1:
            words = (words.view(np.int32) + 0x8000) >> 16
        packed = aligned(self._type, *words.mT.shape)
        for index in range(self._in_word):
            packed[..., index] = words[:, :, index]
        return packed.reshape(len(matrices), -1)

    def _activations(self, layout: Layout, group: int, layers: int) -> passes.Activations:
        return passes.Activations(
            aligned(self._type, _height(layout, group) * self._channels),
            aligned(self._type, layers, _height(layout, group) * self._width),
            np.empty((self._depth, group * self._width), np.float32),
        )

    def _scratch(self, layout: Layout, group: int) -> passes.Scratch:
        return passes.Scratch(*aligned(np.float32, 3, _height(layout, group) * self._width))


def _height(layout: Layout, group: int) -> int:
    """With room for the row of zeros, and for the rest of the last tile."""
    return layout.cells * group + TILE_ROWS
