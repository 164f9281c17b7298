"""The vector instructions that Numba does not offer: a tile of a matrix product, and bfloat16.

A product's factors are arrays of 32-bit words. A word is one float32, or two bfloat16 if the
array's type is int16. Sums are always float32.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils, codegen
from numba.extending import intrinsic

_FEATURES = (
    codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
).split(",")
HAS_BFLOAT16 = "+avx512bf16" in _FEATURES and binding.llvm_version_info >= (16,)

# A tile's sums must fit the registers.
TILE_ROWS = 8
_LANES, _VECTORS = (16, 2) if "+avx512f" in _FEATURES else (8, 1)
TILE_COLUMNS = _LANES * _VECTORS
TERM_LENGTH = TILE_ROWS + 2
"""A term is where each row starts in the left factor, the right one's first row, and its steps."""

_FLOAT, _WORD, _INDEX = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_FLOAT, _LANES)


class _BrainFloat(ir.Type):  # type: ignore[misc]
    def _to_string(self) -> str:
        return "bfloat"


_PAIRS = ir.VectorType(_BrainFloat(), 2 * _LANES)


def _add_product(builder: Any, total: Any, left: Any, right: Any, is_paired: bool) -> Any:
    if is_paired:
        name, factor = "llvm.x86.avx512bf16.dpbf16ps.512", _PAIRS
        arguments = [total, builder.bitcast(left, factor), builder.bitcast(right, factor)]
    else:
        name, arguments = f"llvm.fmuladd.v{_LANES}f32", [left, right, total]
    shape = ir.FunctionType(_VECTOR, [each.type for each in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


def _emit_tile(context: Any, builder: Any, signature: Any, values: Any) -> None:
    def data(index: int, element: Any) -> Any:
        array = context.make_array(signature.args[index])(context, builder, values[index])
        return builder.bitcast(array.data, element.as_pointer())

    def moved(pointer: Any, count: Any, stride: Any) -> Any:
        return builder.gep(pointer, [builder.mul(count, stride)])

    def vectors(row: Any) -> list[Any]:
        starts = (builder.gep(row, [_INDEX(_LANES * each)]) for each in range(_VECTORS))
        return [builder.bitcast(each, _VECTOR.as_pointer()) for each in starts]

    def spread(scalar: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), scalar, _WORD(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_WORD, _LANES)(None))

    row, column, width, left_step, first, end = values[4:]
    out, right = (builder.gep(data(index, _FLOAT), [column]) for index in (0, 2))
    left, terms, is_paired = data(1, _FLOAT), data(3, _WORD), signature.args[1].dtype == types.int16
    out = moved(out, row, width)
    places = [vectors(moved(out, _INDEX(each), width)) for each in range(TILE_ROWS)]
    sums = [
        [cgutils.alloca_once_value(builder, builder.load(each, align=4)) for each in line]
        for line in places
    ]
    with cgutils.for_range(builder, end, start=first) as outer:
        term = moved(terms, outer.index, _INDEX(TERM_LENGTH))
        *starts, right_row, steps = (
            builder.sext(builder.load(builder.gep(term, [_INDEX(each)])), _INDEX)
            for each in range(TERM_LENGTH)
        )
        lefts, rights = (
            [builder.gep(left, [each]) for each in starts],
            moved(right, right_row, width),
        )
        with cgutils.for_range(builder, steps) as step:
            factors = [
                builder.load(each, align=4) for each in vectors(moved(rights, step.index, width))
            ]
            for source, line in zip(lefts, sums, strict=True):
                word = spread(builder.load(moved(source, step.index, left_step)))
                for total, factor in zip(line, factors, strict=True):
                    added = _add_product(builder, builder.load(total), word, factor, is_paired)
                    builder.store(added, total)
    for line, totals in zip(places, sums, strict=True):
        for place, total in zip(line, totals, strict=True):
            builder.store(builder.load(total), place, align=4)


def _add_tile(
    _: Any,
    out: Any,
    left: Any,
    right: Any,
    terms: Any,
    row: Any,
    column: Any,
    width: Any,
    left_step: Any,
    first: Any,
    end: Any,
) -> Any:
    """Add the terms from `first` to `end` to the tile of `out` at this row and column."""
    return types.void(out, left, right, terms, *[types.int64] * 6), _emit_tile


def _narrowed(_: Any, array: Any, value: Any) -> Any:
    """A float32, as an element of this array of factors."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        if array.dtype == types.float32:
            return values[1]
        rounded = builder.add(builder.bitcast(values[1], _WORD), _WORD(0x8000))
        return builder.trunc(builder.lshr(rounded, _WORD(16)), ir.IntType(16))

    return array.dtype(array, types.float32), emit


add_tile = cast(Callable[..., None], intrinsic(_add_tile))
narrowed = cast(Callable[[Any, Any], Any], intrinsic(_narrowed))
