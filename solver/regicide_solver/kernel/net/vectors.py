"""Rows of a record's arrays as LLVM vectors, which stay in registers across a loop.

Numba's own loops load and store the running sum for each row that they add. LLVM splits these
vectors to suit any processor, and each lane is computed in a fixed order, so results repeat.
"""

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

from regicide_solver.kernel.net.sizes import PART

Vector = NewType("Vector", object)
LANES_PER_WORD = 64


class _VectorType(types.Type):
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        super().__init__(name=f"Vector({element}, {lanes})")


def _vector_model(manager: Any, kind: _VectorType) -> Any:
    element = manager.lookup(kind.element).get_value_type()
    return models.PrimitiveModel(manager, kind, ir.VectorType(element, kind.lanes))


register_model(_VectorType)(_vector_model)


def _pointer(target: Any, builder: Any, signature: Any, args: Any, lanes: int) -> Any:
    """The address of run number `args[1]`, of `lanes` elements, in the array `args[0]`."""
    array_type = signature.args[0]
    data = target.make_array(array_type)(target, builder, args[0]).data
    start = builder.gep(data, [builder.mul(args[1], args[1].type(lanes))])
    vector = ir.VectorType(target.get_value_type(array_type.dtype), lanes)
    return builder.bitcast(start, vector.as_pointer())


def _lane_numbers(numbers: list[int]) -> Any:
    return ir.Constant(ir.VectorType(cgutils.int32_t, len(numbers)), numbers)


def _row(_context: Any, array: Any, _index: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(target, builder, signature, args, array.shape[-1]), align=1)

    return _VectorType(array.dtype, array.shape[-1])(array, types.int64), generate


def _set_row(_context: Any, array: Any, _index: Any, vector: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _pointer(target, builder, signature, args, vector.lanes), align=1)

    return types.void(array, types.int64, _VectorType(array.dtype, vector.lanes)), generate


def _part(_context: Any, array: Any, _index: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(target, builder, signature, args, PART), align=1)

    return _VectorType(array.dtype, PART)(array, types.int64), generate


def _plus(_context: Any, left: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.fadd(*args) if isinstance(left.element, types.Float) else builder.add(*args)

    return left(left, left), generate


def _minus(_context: Any, left: Any, _right: Any) -> Any:
    return left(left, left), lambda _target, builder, _signature, args: builder.fsub(*args)


def _product(_context: Any, left: Any, _right: Any) -> Any:
    return left(left, left), lambda _target, builder, _signature, args: builder.fmul(*args)


def _quotient(_context: Any, left: Any, _right: Any) -> Any:
    return left(left, left), lambda _target, builder, _signature, args: builder.fdiv(*args)


def _spread(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(None)
    first = builder.insert_element(empty, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _lane_numbers([0] * lanes))


def _filled(_context: Any, vector: Any, _value: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _spread(builder, args[1], vector.lanes)

    return vector(vector, vector.element), generate


def _times(_context: Any, vector: Any, _factor: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.fmul(args[0], _spread(builder, args[1], vector.lanes))

    return vector(vector, vector.element), generate


def _bounded(vector: Any, comparison: str) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bound, is_float = _spread(builder, args[1], vector.lanes), vector.element == types.float32
        compare = builder.fcmp_ordered if is_float else builder.icmp_signed
        return builder.select(compare(comparison, args[0], bound), args[0], bound)

    return vector(vector, vector.element), generate


def _at_least(_context: Any, vector: Any, _bound: Any) -> Any:
    return _bounded(vector, ">")


def _at_most(_context: Any, vector: Any, _bound: Any) -> Any:
    return _bounded(vector, "<")


def _as_floats(_context: Any, vector: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], ir.VectorType(ir.FloatType(), vector.lanes))

    return _VectorType(types.float32, vector.lanes)(vector), generate


def _as_shorts(_context: Any, vector: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        whole = builder.fptosi(args[0], ir.VectorType(cgutils.int32_t, vector.lanes))
        return builder.trunc(whole, ir.VectorType(ir.IntType(16), vector.lanes))

    return _VectorType(types.int16, vector.lanes)(vector), generate


def _pair_products(_context: Any, weights: Any, array: Any, _pair: Any) -> Any:
    lanes = weights.lanes // 2

    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = target.make_array(signature.args[1])(target, builder, args[1]).data
        pairs = builder.bitcast(data, cgutils.int32_t.as_pointer())
        pair = builder.load(builder.gep(pairs, [args[2]]), align=1)
        values = builder.bitcast(_spread(builder, pair, lanes), args[0].type)
        wide = ir.VectorType(cgutils.int32_t, weights.lanes)
        products = builder.mul(builder.sext(args[0], wide), builder.sext(values, wide))
        halves = (_lane_numbers(list(range(start, weights.lanes, 2))) for start in (0, 1))
        return builder.add(*(builder.shuffle_vector(products, products, half) for half in halves))

    return _VectorType(types.int32, lanes)(weights, array, types.int64), generate


def _dot(_context: Any, left: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        total = builder.fmul(*args)
        while (half := total.type.count // 2) > 0:
            low, high = (_lane_numbers(list(range(i, i + half))) for i in (0, half))
            total = builder.fadd(*(builder.shuffle_vector(total, total, i) for i in (low, high)))
        return builder.extract_element(total, cgutils.int32_t(0))

    return left.element(left, left), generate


def _busy_pairs(_context: Any, array: Any, _word: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        run = builder.load(_pointer(target, builder, signature, args, PART), align=1)
        pairs = builder.bitcast(run, ir.VectorType(cgutils.int32_t, LANES_PER_WORD))
        busy = builder.icmp_signed("!=", pairs, pairs.type(None))
        return builder.bitcast(busy, ir.IntType(LANES_PER_WORD))

    return types.int64(array, types.int64), generate


def _positive_lanes(_context: Any, array: Any, _word: Any) -> Any:
    lanes = min(LANES_PER_WORD, array.shape[-1])

    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.load(_pointer(target, builder, signature, args, lanes), align=1)
        is_float = isinstance(array.dtype, types.Float)
        compare = builder.fcmp_ordered if is_float else builder.icmp_signed
        bits = builder.bitcast(compare(">", values, values.type(None)), ir.IntType(lanes))
        return builder.zext(bits, ir.IntType(LANES_PER_WORD))

    return types.int64(array, types.int64), generate


row = cast(Callable[[Any, int], Vector], intrinsic(_row))
"""A row of an array field; a field of one dimension is its own row 0."""
part = cast(Callable[[Any, int], Vector], intrinsic(_part))
"""A run of `PART` elements, counted through the whole array. It serves for rows whose length is no
power of two, which LLVM would carry from one pass of a loop to the next lane by lane."""
set_row = cast(Callable[[Any, int, Vector], None], intrinsic(_set_row))
"""Stores a row or a part."""
plus = cast(Callable[[Vector, Vector], Vector], intrinsic(_plus))
"""Whole numbers wrap around, so only the final sum has to fit."""
minus = cast(Callable[[Vector, Vector], Vector], intrinsic(_minus))
times = cast(Callable[[Vector, float], Vector], intrinsic(_times))
product = cast(Callable[[Vector, Vector], Vector], intrinsic(_product))
quotient = cast(Callable[[Vector, Vector], Vector], intrinsic(_quotient))
filled = cast(Callable[[Vector, float], Vector], intrinsic(_filled))
"""A vector like the given one, with the value in every lane."""
at_least = cast(Callable[[Vector, float], Vector], intrinsic(_at_least))
at_most = cast(Callable[[Vector, float], Vector], intrinsic(_at_most))
as_floats = cast(Callable[[Vector], Vector], intrinsic(_as_floats))
as_shorts = cast(Callable[[Vector], Vector], intrinsic(_as_shorts))
"""Rounds towards 0. The values must fit in 16 bits."""
pair_products = cast(Callable[[Vector, Any, int], Vector], intrinsic(_pair_products))
"""Multiplies each pair of 16-bit lanes by one pair of the array, and adds the two in 32 bits.
Most processors have an instruction for that."""
dot = cast(Callable[[Vector, Vector], float], intrinsic(_dot))
"""The length must be a power of two."""
busy_pairs = cast(Callable[[Any, int], int], intrinsic(_busy_pairs))
"""One bit for each pair of 16-bit elements that are not both 0, in the given part."""
positive_lanes = cast(Callable[[Any, int], int], intrinsic(_positive_lanes))
"""One bit for each element above 0, in the given run of 64 elements."""
