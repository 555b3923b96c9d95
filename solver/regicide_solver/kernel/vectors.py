"""Rows of a record's arrays as LLVM vectors, which stay in registers across a loop.

Numba's own loops load and store the running sum for each row that they add. LLVM splits these
vectors to suit any processor, and each lane is computed in a fixed order, so results repeat.
"""

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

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


def _set_row(_context: Any, array: Any, _index: Any, _vector: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _pointer(target, builder, signature, args, array.shape[-1]), align=1)

    return types.void(array, types.int64, _VectorType(array.dtype, array.shape[-1])), generate


def _plus(_context: Any, left: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.fadd(*args) if isinstance(left.element, types.Float) else builder.add(*args)

    return left(left, left), generate


def _times(_context: Any, vector: Any, _factor: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(args[0].type(None), args[1], cgutils.int32_t(0))
        everywhere = builder.shuffle_vector(first, first, _lane_numbers([0] * vector.lanes))
        return builder.fmul(args[0], everywhere)

    return vector(vector, vector.element), generate


def _relu(_context: Any, vector: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zero = args[0].type(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[0], zero)

    return vector(vector), generate


def _dot(_context: Any, left: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        total = builder.fmul(*args)
        while (half := total.type.count // 2) > 0:
            low, high = (_lane_numbers(list(range(i, i + half))) for i in (0, half))
            total = builder.fadd(*(builder.shuffle_vector(total, total, i) for i in (low, high)))
        return builder.extract_element(total, cgutils.int32_t(0))

    return left.element(left, left), generate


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
set_row = cast(Callable[[Any, int, Vector], None], intrinsic(_set_row))
plus = cast(Callable[[Vector, Vector], Vector], intrinsic(_plus))
"""Whole numbers wrap around, so only the final sum has to fit."""
times = cast(Callable[[Vector, float], Vector], intrinsic(_times))
relu = cast(Callable[[Vector], Vector], intrinsic(_relu))
dot = cast(Callable[[Vector, Vector], float], intrinsic(_dot))
"""The length must be a power of two."""
positive_lanes = cast(Callable[[Any, int], int], intrinsic(_positive_lanes))
"""One bit for each element above 0, in the given run of 64 elements."""
