"""The LLVM code of `regicide_solver.kernel.net.vectors`. LLVM splits them to suit each target."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from regicide_solver.kernel.net.sizes import PART
from regicide_solver.kernel.net.vectors import LANES_PER_WORD, TILE

PAIR_SUMS = "pair_sums."
"""With a number of lanes, the name of a function that each target gets from `define_pair_sums`."""
WIDE_REGISTERS = "wide_registers"
"""The name of a function that each target defines."""
ARM_PAIR_ADD, WASM_DOT = "llvm.aarch64.neon.addp.v4i32", "llvm.wasm.dot"
_MASK_LANES = 16
"""The most lanes whose comparisons WebAssembly gathers into bits by one instruction."""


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


def row(_context: Any, array: Any, _index: Any) -> Any:
    return _run(array, array.shape[-1])


def set_row(_context: Any, array: Any, _index: Any, vector: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _pointer(target, builder, signature, args, vector.lanes), align=1)

    return types.void(array, types.int64, _VectorType(array.dtype, vector.lanes)), generate


def _run(array: Any, lanes: int) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(target, builder, signature, args, lanes), align=1)

    return _VectorType(array.dtype, lanes)(array, types.int64), generate


def part(_context: Any, array: Any, _index: Any) -> Any:
    return _run(array, PART)


def tile(_context: Any, array: Any, _index: Any) -> Any:
    return _run(array, TILE)


def has_wide_registers(_context: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        shape = ir.FunctionType(cgutils.bool_t, [])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, shape, WIDE_REGISTERS), []
        )

    return types.boolean(), generate


def plus(_context: Any, left: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.fadd(*args) if isinstance(left.element, types.Float) else builder.add(*args)

    return left(left, left), generate


def minus(_context: Any, left: Any, _right: Any) -> Any:
    return left(left, left), lambda _target, builder, _signature, args: builder.fsub(*args)


def product(_context: Any, left: Any, _right: Any) -> Any:
    return left(left, left), lambda _target, builder, _signature, args: builder.fmul(*args)


def quotient(_context: Any, left: Any, _right: Any) -> Any:
    return left(left, left), lambda _target, builder, _signature, args: builder.fdiv(*args)


def _spread(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(None)
    first = builder.insert_element(empty, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _lane_numbers([0] * lanes))


def filled(_context: Any, vector: Any, _value: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _spread(builder, args[1], vector.lanes)

    return vector(vector, vector.element), generate


def times(_context: Any, vector: Any, _factor: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.fmul(args[0], _spread(builder, args[1], vector.lanes))

    return vector(vector, vector.element), generate


def _bounded(vector: Any, comparison: str) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bound, is_float = _spread(builder, args[1], vector.lanes), vector.element == types.float32
        compare = builder.fcmp_ordered if is_float else builder.icmp_signed
        return builder.select(compare(comparison, args[0], bound), args[0], bound)

    return vector(vector, vector.element), generate


def at_least(_context: Any, vector: Any, _bound: Any) -> Any:
    return _bounded(vector, ">")


def at_most(_context: Any, vector: Any, _bound: Any) -> Any:
    return _bounded(vector, "<")


def as_floats(_context: Any, vector: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], ir.VectorType(ir.FloatType(), vector.lanes))

    return _VectorType(types.float32, vector.lanes)(vector), generate


def as_shorts(_context: Any, vector: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        whole = builder.fptosi(args[0], ir.VectorType(cgutils.int32_t, vector.lanes))
        return builder.trunc(whole, ir.VectorType(ir.IntType(16), vector.lanes))

    return _VectorType(types.int16, vector.lanes)(vector), generate


def pair_products(_context: Any, weights: Any, array: Any, _pair: Any) -> Any:
    lanes = weights.lanes // 2

    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = target.make_array(signature.args[1])(target, builder, args[1]).data
        pairs = builder.bitcast(data, cgutils.int32_t.as_pointer())
        pair = builder.load(builder.gep(pairs, [args[2]]), align=1)
        values = builder.bitcast(_spread(builder, pair, lanes), args[0].type)
        shape = ir.FunctionType(ir.VectorType(cgutils.int32_t, lanes), [values.type] * 2)
        pair_sums = cgutils.get_or_insert_function(builder.module, shape, f"{PAIR_SUMS}{lanes}")
        return builder.call(pair_sums, [args[0], values])

    return _VectorType(types.int32, lanes)(weights, array, types.int64), generate


def dot(_context: Any, left: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        total = builder.fmul(*args)
        while (half := total.type.count // 2) > 0:
            low, high = (_lane_numbers(list(range(i, i + half))) for i in (0, half))
            total = builder.fadd(*(builder.shuffle_vector(total, total, i) for i in (low, high)))
        return builder.extract_element(total, cgutils.int32_t(0))

    return left.element(left, left), generate


def busy_pairs(_context: Any, array: Any, _word: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        run = builder.load(_pointer(target, builder, signature, args, PART), align=1)
        pairs = builder.bitcast(run, ir.VectorType(cgutils.int32_t, LANES_PER_WORD))
        bits = cgutils.intp_t(0)
        for at in range(0, LANES_PER_WORD, _MASK_LANES):
            some = builder.shuffle_vector(
                pairs, pairs, _lane_numbers([*range(at, at + _MASK_LANES)])
            )
            busy = builder.icmp_signed("!=", some, some.type(None))
            mask = builder.zext(builder.bitcast(busy, ir.IntType(_MASK_LANES)), bits.type)
            bits = builder.or_(bits, builder.shl(mask, bits.type(at)))
        return bits

    return types.int64(array, types.int64), generate


def positive_lanes(_context: Any, array: Any, _word: Any) -> Any:
    lanes = min(LANES_PER_WORD, array.shape[-1])

    def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.load(_pointer(target, builder, signature, args, lanes), align=1)
        is_float = isinstance(array.dtype, types.Float)
        compare = builder.fcmp_ordered if is_float else builder.icmp_signed
        bits = builder.bitcast(compare(">", values, values.type(None)), ir.IntType(lanes))
        return builder.zext(bits, ir.IntType(LANES_PER_WORD))

    return types.int64(array, types.int64), generate


def define_pair_sums(module: Any, lanes: int, instruction: str | None) -> None:
    """Multiplies 16-bit lanes and adds each pair, by an instruction for eight or in plain steps.

    LLVM finds x86's `pmaddwd` in the plain steps.
    """
    shorts, sums = ir.VectorType(ir.IntType(16), 2 * lanes), ir.VectorType(cgutils.int32_t, lanes)
    function = ir.Function(module, ir.FunctionType(sums, [shorts] * 2), f"{PAIR_SUMS}{lanes}")
    function.attributes.add("alwaysinline")
    builder = ir.IRBuilder(function.append_basic_block())

    def pick(left: Any, right: Any, numbers: range) -> Any:
        return builder.shuffle_vector(left, right, _lane_numbers(list(numbers)))

    def products(left: Any, right: Any) -> Any:
        wide = ir.VectorType(cgutils.int32_t, left.type.count)
        return builder.mul(builder.sext(left, wide), builder.sext(right, wide))

    def run(at: int, length: int) -> list[Any]:
        return [pick(each, each, range(at, at + length)) for each in function.args]

    def four_sums(at: int) -> Any:
        is_dot = instruction == WASM_DOT
        given = run(at, 8) if is_dot else [products(*run(half, 4)) for half in (at, at + 4)]
        shape = ir.FunctionType(ir.VectorType(cgutils.int32_t, 4), [each.type for each in given])
        return builder.call(cgutils.get_or_insert_function(module, shape, instruction), given)

    if instruction is None:
        both = products(*function.args)
        builder.ret(builder.add(*(pick(both, both, range(i, 2 * lanes, 2)) for i in (0, 1))))
        return
    runs = [four_sums(at) for at in range(0, 2 * lanes, 8)]
    while len(runs) > 1:
        runs = [
            pick(a, b, range(2 * a.type.count)) for a, b in zip(runs[::2], runs[1::2], strict=True)
        ]
    builder.ret(runs[0])
