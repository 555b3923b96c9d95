"""The LLVM code of `regicide_engine.kernel.intrinsics`, each as Numba's `intrinsic` takes it."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types


def count(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), generate


def lowest(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), generate


def highest(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), generate


def without_lowest(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.and_(args[0], builder.sub(args[0], args[0].type(1)))

    return types.int64(types.int64), generate


def copy_record(_context: Any, destination: Any, _source: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(destination.size), 1)
        aligned = ir.values.ArgumentAttributes()
        aligned.align = 8  # Every record has a field of 64 bits.
        builder.block.instructions[-1].arg_attributes = {0: aligned, 1: aligned}

    return types.void(destination, destination), generate


def on_stack(_context: Any, record: Any) -> Any:
    def generate(target: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        words = cgutils.alloca_once(builder, ir.ArrayType(ir.IntType(64), record.size // 8))
        return builder.bitcast(words, target.get_value_type(record))

    return record(record), generate


def _conversion(source: Any, result: Any) -> Any:
    def generate(target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return target.cast(builder, args[0], source, result)

    return result(source), generate


def unsigned(_context: Any, number: Any) -> Any:
    return _conversion(types.unliteral(number), types.uint64)


def signed(_context: Any, number: Any) -> Any:
    return _conversion(types.unliteral(number), types.int64)


def single(_context: Any, number: Any) -> Any:
    return _conversion(types.unliteral(number), types.float32)


def nearest(_context: Any, number: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.call(
            builder.module.declare_intrinsic(
                "llvm.rint", [args[0].type], ir.FunctionType(args[0].type, [args[0].type])
            ),
            args,
        )

    return number(number), generate


def bits_of(_context: Any, _number: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], ir.IntType(64))

    return types.int64(types.float64), generate


def from_bits(_context: Any, _bits: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], ir.DoubleType())

    return types.float64(types.int64), generate
