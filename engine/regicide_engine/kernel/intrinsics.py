"""Single machine operations, which exist only in compiled code. `compiler/scalars.py` has them."""

from collections.abc import Callable
from typing import Any

from regicide_engine.kernel.native import Intrinsic
from regicide_engine.kernel.records import Unsigned

count: Callable[[int], int] = Intrinsic("count")
"""How many bits are set."""
lowest: Callable[[int], int] = Intrinsic("lowest")
"""The index of the lowest set bit."""
highest: Callable[[int], int] = Intrinsic("highest")
"""The index of the highest set bit."""
without_lowest: Callable[[int], int] = Intrinsic("without_lowest")
"""Clears the lowest set bit; unlike `m & (m - 1)` it is defined when that is the sign bit."""
copy_record: Callable[[Any, Any], None] = Intrinsic("copy_record")
"""Copies the second record over the first."""
unsigned: Callable[[int], Unsigned] = Intrinsic("unsigned")
signed: Callable[[Unsigned], int] = Intrinsic("signed")
single: Callable[[float], float] = Intrinsic("single")
"""As a 32-bit float."""
nearest: Callable[[float], float] = Intrinsic("nearest")
"""The nearest whole number, or of two the even one."""
bits_of: Callable[[float], int] = Intrinsic("bits_of")
"""A 64-bit float's own bits."""
from_bits: Callable[[int], float] = Intrinsic("from_bits")
