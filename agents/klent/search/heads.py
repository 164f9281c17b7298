"""`architecture.residual_heads` as kernels, for the legal moves only, and a cache of answers."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.architecture import Design, Parameters
from agents.klent.simulator import Layout
from games.boards.grid.position import Planes, Positions
from games.core.kernels import LEAN, KernelCompiler, int64

_CACHED_POSITIONS = 1 << 14
_ZERO = np.float32(0)

Floats = NDArray[np.float32]

_compiler = KernelCompiler("agents.klent.search.heads", "games.boards")
_kernel = _compiler(**LEAN, fastmath=True)
_inner = _compiler(**LEAN, fastmath=True, no_cpython_wrapper=True, forceinline=True)


class Heads(NamedTuple):
    """A matrix has a row for each output, with the bias last. The policy's and Q's alternate."""

    summary: Floats
    value: Floats
    by_kind: Floats
    extras: Floats
    ends: Floats  # a row for each input and one of biases, in a game with `Layout.targets`
    targets: NDArray[np.uint8]
    scratch: Floats


class Cache(NamedTuple):
    """A position has one place, by the hash of what the network sees."""

    keys: NDArray[np.int64]
    answers: Floats  # by place, the logits and Q
    factors: NDArray[np.int64]  # of the hash
    # The rest is by position of a batch.
    asked: NDArray[np.int64]  # its hash
    missing: NDArray[np.int64]


def pack_heads(design: Design, layout: Layout, parameters: Parameters) -> Heads:
    """With scratch space, so for one thread at a time."""

    def rows(name: str) -> Floats:
        return np.vstack([parameters[f"{name}.weights"], parameters[f"{name}.bias"]]).T.copy()

    def both(suffix: str) -> Floats:
        pairs = np.stack([rows(f"policy{suffix}"), rows(f"q{suffix}")], 1)
        return pairs.reshape(-1, pairs.shape[-1])

    summary, nothing = rows("trunk.summary"), np.zeros((1, 1), np.float32)
    if layout.targets:
        names = [f"{head}.{end}" for head in ("policy", "q") for end in ("origin", "target")]
        ends = np.vstack([rows(name) for name in names]).T.copy()
        by_kind = np.stack([parameters["policy.kinds"], parameters["q.kinds"]], 1).reshape(-1, 1)
    else:
        ends, by_kind = nothing, both("")
    return Heads(
        summary,
        rows("value") if design.has_state_value else np.zeros((1, len(summary) + 1), np.float32),
        by_kind,
        both(".extras") if layout.extras and not layout.targets else nothing,
        ends,
        np.frombuffer(layout.targets, np.uint8).copy(),
        np.empty((layout.cells + 2, max(2 * design.width, len(summary), ends.shape[1])), "f"),
    )


def new_cache(layout: Layout, most_moves: int, batch: int) -> Cache:
    factors = np.random.default_rng(0).integers(2**63, size=layout.cells * layout.planes + 128)
    answers = np.empty((_CACHED_POSITIONS, 2, most_moves), np.float32)
    asked, missing = np.zeros((2, batch), np.int64)
    return Cache(np.zeros(_CACHED_POSITIONS, np.int64), answers, factors, asked, missing)


@_inner
def _copy_answers(out: Floats, answers: Floats, count: int) -> None:
    for slot in range(count):
        out[0, slot], out[1, slot] = answers[0, slot], answers[1, slot]


@_kernel
def look_up(cache: Cache, positions: Positions, planes: Planes, answers: Floats) -> int:
    """Fills in the known answers, and moves the other positions' planes to the front.

    `planes` has a row for each position. Gives the number of those others.
    """
    count, size = 0, planes.shape[1]
    for index in range(len(positions)):
        position, bits, key = positions[index], planes[index], int64(1)
        for each in range(size):
            key += cache.factors[each] if bits[each] else 0
        for slot in range(position.move_count):
            key += cache.factors[size + slot] * (position.moves[slot] + 1)
        cache.asked[index], place = key, key & (_CACHED_POSITIONS - 1)
        if cache.keys[place] == key:
            _copy_answers(answers[index], cache.answers[place], int64(position.move_count))
        elif position.move_count:
            front = planes[count]
            for each in range(size if count < index else 0):
                front[each] = bits[each]
            cache.missing[count] = index
            count += 1
    return count


@_inner
def _affine(row: Floats, inputs: Floats) -> Any:
    total = row[len(row) - 1]
    for index in range(len(row) - 1):
        total += row[index] * inputs[index]
    return total


@_inner
def _summarise(heads: Heads, board: Floats) -> None:
    """Also applies the last ReLU to the board."""
    (cells, width), pooled, summary = board.shape, heads.scratch[-1], heads.scratch[-2]
    tops, share = pooled[width:], np.float32(1 / cells)
    for index in range(2 * width):
        pooled[index] = 0
    for cell in range(cells):
        line = board[cell]
        for index in range(width):
            line[index] = value = max(line[index], _ZERO)
            pooled[index] += share * value
            tops[index] = max(tops[index], value)
    for unit in range(len(heads.summary)):
        summary[unit] = max(_affine(heads.summary[unit], pooled), _ZERO)


@_inner
def _describe_ends(heads: Heads, board: Floats, bits: Planes) -> None:
    """For each cell, what it says of itself as an origin and as a target."""
    (cells, width), (rows, outputs) = board.shape, heads.ends.shape
    planes = rows - 1 - width
    for cell in range(cells):
        out = heads.scratch[cell]
        for index in range(outputs):
            out[index] = heads.ends[rows - 1, index]
        for row in range(rows - 1):
            factor = (
                board[cell, row] if row < width else np.float32(bits[cell * planes + row - width])
            )
            if factor:
                for index in range(outputs):
                    out[index] += factor * heads.ends[row, index]


@_inner
def _score(heads: Heads, board: Floats, move: int, head: int) -> Any:
    kinds = len(heads.by_kind) // 2
    cell, kind = divmod(move, kinds) if kinds > 1 else (move, int64(0))
    if cell >= len(board):
        return _affine(heads.extras[2 * (move - len(board) * kinds) + head], heads.scratch[-2])
    total, channels = _affine(heads.by_kind[2 * kind + head], board[cell]), heads.ends.shape[1] // 4
    for index in range(2 * head * channels, (2 * head + 1) * channels):
        total += heads.scratch[cell, index] * heads.scratch[heads.targets[move], index + channels]
    return total


@_kernel
def answer(
    heads: Heads,
    cache: Cache,
    positions: Positions,
    planes: Planes,
    boards: Floats,
    answers: Floats,
) -> None:
    """For the positions that `look_up` has missed, from the trunk's output for each."""
    for number in range(len(boards)):
        index, board = cache.missing[number], boards[number]
        position, out, key = positions[index], answers[index], cache.asked[index]
        _summarise(heads, board)
        if len(heads.targets):
            _describe_ends(heads, board, planes[number])
        value = _affine(heads.value[0], heads.scratch[-2])
        for slot in range(position.move_count):
            for head in range(2):
                out[head, slot] = _score(heads, board, int64(position.moves[slot]), head)
            # This is tanh, which takes several times as long as exp.
            doubled = np.float32(2) * min(out[1, slot] + value, np.float32(20))
            out[1, slot] = 1 - 2 / (math.exp(doubled) + 1)
        place = key & (_CACHED_POSITIONS - 1)
        cache.keys[place] = key
        _copy_answers(cache.answers[place], out, int64(position.move_count))
