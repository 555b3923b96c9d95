"""Single machine operations that Numba lacks. They exist only inside compiled code."""

from collections.abc import Callable
from typing import Any, cast

from numba.core import cgutils, types
from numba.extending import intrinsic


def _count(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), generate


def _lowest(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), generate


def _highest(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), generate


def _without_lowest(_context: Any, _mask: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.and_(args[0], builder.sub(args[0], args[0].type(1)))

    return types.int64(types.int64), generate


def _copy_record(_context: Any, destination: Any, _source: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(destination.size), 1)

    return types.void(destination, destination), generate


count = cast(Callable[[int], int], intrinsic(_count))
"""How many bits are set."""
lowest = cast(Callable[[int], int], intrinsic(_lowest))
"""The index of the lowest set bit."""
highest = cast(Callable[[int], int], intrinsic(_highest))
"""The index of the highest set bit."""
without_lowest = cast(Callable[[int], int], intrinsic(_without_lowest))
"""Clears the lowest set bit; unlike `m & (m - 1)` it is defined when that is the sign bit."""
copy_record = cast(Callable[[Any, Any], None], intrinsic(_copy_record))
"""Copies the second record over the first."""
