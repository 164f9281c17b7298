"""Vector and bit instructions that Numba does not offer.

A `Lanes` value is 32 floats held in registers. Numba's own loops would keep a layer's sums in
memory, at several times the cost. LLVM maps these to whatever the processor has.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NewType, SupportsFloat

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from agents.backgammon.kernels import Floats
from games.backgammon.kernels import BAR, Board

LANES = 32

Lanes = NewType("Lanes", object)

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_VECTOR, None)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)
_MAX_POWER = 24
_WORD = ir.IntType(64)
_BYTES = 16


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES_TYPE = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any, *parameters: Any) -> Callable[[Any], Any]:
    """Make an intrinsic of a function that emits IR. A None parameter is a contiguous array."""

    def decorate(emit: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                value if wanted else context.make_array(given)(context, builder, value).data
                for wanted, given, value in zip(parameters, signature.args, values, strict=True)
            ]
            return emit(builder, *arguments)

        def typed(*given: Any) -> Any:
            chosen = (wanted or kind for wanted, kind in zip(parameters, given, strict=True))
            return result(*chosen), generate

        # Numba reads the number of parameters from the signature.
        by_count = [
            lambda _: typed(),
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
        ]
        return intrinsic(by_count[len(parameters)])

    return decorate


def _at(builder: Any, data: Any, offset: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())


def _spread(builder: Any, scalar: Any, vector: Any) -> Any:
    index = ir.IntType(32)
    first = builder.insert_element(ir.Constant(vector, None), scalar, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))


def _zeros(_builder: Any) -> Any:
    return _ZEROS


def _load(builder: Any, data: Any, offset: Any) -> Any:
    """The floats from this offset on, counting through the array as if it were flat."""
    return builder.load(_at(builder, data, offset, _VECTOR), align=4)


def _store(builder: Any, data: Any, offset: Any, lanes: Any) -> None:
    builder.store(lanes, _at(builder, data, offset, _VECTOR), align=4)


def _add(builder: Any, first: Any, second: Any) -> Any:
    return builder.fadd(first, second)


def _multiply(builder: Any, first: Any, second: Any) -> Any:
    return builder.fmul(first, second)


def _add_scaled(builder: Any, total: Any, lanes: Any, factor: Any) -> Any:
    shape = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    fused = cgutils.get_or_insert_function(builder.module, shape, f"llvm.fmuladd.v{LANES}f32")
    return builder.call(fused, [lanes, _spread(builder, factor, _VECTOR), total])


def _total(builder: Any, lanes: Any) -> Any:
    single = ir.FloatType()
    shape, name = ir.FunctionType(single, [single, _VECTOR]), f"llvm.vector.reduce.fadd.v{LANES}f32"
    reduce = cgutils.get_or_insert_function(builder.module, shape, name)
    return builder.call(reduce, [single(0), lanes], fastmath=["reassoc"])


def _dot(builder: Any, first: Any, second: Any) -> Any:
    return _total(builder, builder.fmul(first, second))


def _rectify(builder: Any, lanes: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", lanes, _ZEROS), lanes, _ZEROS)


def _logistic(builder: Any, lanes: Any) -> Any:
    """To six digits. A power of two is a float's exponent times a polynomial in the rest."""
    power = builder.fmul(lanes, _VECTOR(-math.log2(math.e)))
    for sign, limit in (("<", _VECTOR(_MAX_POWER)), (">", _VECTOR(-_MAX_POWER))):
        power = builder.select(builder.fcmp_ordered(sign, power, limit), power, limit)
    exponent = builder.fptosi(builder.fadd(power, _VECTOR(127.5)), _INTEGERS)
    rest = builder.fsub(power, builder.sitofp(builder.sub(exponent, _INTEGERS(127)), _VECTOR))
    series = _ZEROS
    for term in range(5, -1, -1):
        factor = _VECTOR(math.log(2) ** term / math.factorial(term))
        series = builder.fadd(builder.fmul(series, rest, flags=["fast"]), factor, flags=["fast"])
    scale = builder.bitcast(builder.shl(exponent, _INTEGERS(23)), _VECTOR)
    return builder.fdiv(_VECTOR(1), builder.fadd(_VECTOR(1), builder.fmul(series, scale)))


def _compared_with_zero(sign: str, builder: Any, lanes: Any) -> Any:
    """Bit n is set where the comparison holds for lane n."""
    holds = builder.fcmp_ordered(sign, lanes, _ZEROS)
    return builder.zext(builder.bitcast(holds, ir.IntType(LANES)), _WORD)


def _places_above(builder: Any, data: Any, side: Any, count: Any) -> Any:
    """Bit p is set where this side has more than `count` checkers on place p."""
    vector = ir.VectorType(ir.IntType(8), _BYTES)
    mask = _WORD(0)
    for start in (0, BAR + 1 - _BYTES):
        offset = builder.add(builder.mul(side, _WORD(BAR + 1)), _WORD(start))
        counts = builder.load(_at(builder, data, offset, vector), align=1)
        above = builder.icmp_signed(">", counts, _spread(builder, count, vector))
        bits = builder.zext(builder.bitcast(above, ir.IntType(_BYTES)), _WORD)
        mask = builder.or_(mask, builder.shl(bits, _WORD(start)))
    return mask


def _mirrored(builder: Any, mask: Any) -> Any:
    """The same points in the other side's numbering."""
    return builder.lshr(builder.bitreverse(mask), _WORD(63 - BAR))


def _highest_bit(builder: Any, mask: Any) -> Any:
    """0 for an empty mask."""
    return builder.sub(_WORD(63), builder.ctlz(builder.or_(mask, _WORD(1)), cgutils.true_bit))


def _lowest_bit(builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, cgutils.false_bit)


def _bit_count(builder: Any, mask: Any) -> Any:
    return builder.ctpop(mask)


_INT, _VEC = types.int64, _LANES_TYPE

zeros: Callable[[], Lanes] = _instruction(_VEC)(_zeros)
load: Callable[[Floats, int], Lanes] = _instruction(_VEC, None, _INT)(_load)
store: Callable[[Floats, int, Lanes], None] = _instruction(types.void, None, _INT, _VEC)(_store)
add: Callable[[Lanes, Lanes], Lanes] = _instruction(_VEC, _VEC, _VEC)(_add)
multiply: Callable[[Lanes, Lanes], Lanes] = _instruction(_VEC, _VEC, _VEC)(_multiply)
add_scaled: Callable[[Lanes, Lanes, SupportsFloat], Lanes] = _instruction(
    _VEC, _VEC, _VEC, types.float32
)(_add_scaled)
total: Callable[[Lanes], float] = _instruction(types.float32, _VEC)(_total)
dot: Callable[[Lanes, Lanes], float] = _instruction(types.float32, _VEC, _VEC)(_dot)
rectify: Callable[[Lanes], Lanes] = _instruction(_VEC, _VEC)(_rectify)
logistic: Callable[[Lanes], Lanes] = _instruction(_VEC, _VEC)(_logistic)
positive: Callable[[Lanes], int] = _instruction(_INT, _VEC)(partial(_compared_with_zero, ">"))
nonzero: Callable[[Lanes], int] = _instruction(_INT, _VEC)(partial(_compared_with_zero, "!="))
places_above: Callable[[Board, int, int], int] = _instruction(_INT, None, _INT, types.int8)(
    _places_above
)
mirrored: Callable[[int], int] = _instruction(_INT, _INT)(_mirrored)
highest_bit: Callable[[int], int] = _instruction(_INT, _INT)(_highest_bit)
lowest_bit: Callable[[int], int] = _instruction(_INT, _INT)(_lowest_bit)
bit_count: Callable[[int], int] = _instruction(_INT, _INT)(_bit_count)
