"""Rows of a record's arrays as vectors, which stay in registers across a loop.

Each lane is computed in a fixed order, so results are the same on every processor. These operations
exist only in compiled code; `compiler/vectors.py` has them.
"""

from collections.abc import Callable
from typing import Any, NewType

from regicide_engine.kernel.native import Intrinsic

Vector = NewType("Vector", object)
LANES_PER_WORD = 64
TILE = 64
"""So many 16-bit elements fit the registers of every processor, with some to spare."""

row: Callable[[Any, int], Vector] = Intrinsic("row")
"""A row of an array field; a field of one dimension is its own row 0."""
part: Callable[[Any, int], Vector] = Intrinsic("part")
"""A run of `PART` elements, counted through the whole array. It serves for rows whose length is no
power of two, which LLVM would carry from one pass of a loop to the next lane by lane."""
tile: Callable[[Any, int], Vector] = Intrinsic("tile")
"""Likewise, a run of `TILE` elements."""
has_wide_registers: Callable[[], bool] = Intrinsic("has_wide_registers")
"""Whether they hold a whole row of the first layer. Each library is built with its own answer."""
set_row: Callable[[Any, int, Vector], None] = Intrinsic("set_row")
"""Stores a row, a part or a tile."""
plus: Callable[[Vector, Vector], Vector] = Intrinsic("plus")
"""Whole numbers wrap around, so only the final sum has to fit."""
minus: Callable[[Vector, Vector], Vector] = Intrinsic("minus")
times: Callable[[Vector, float], Vector] = Intrinsic("times")
product: Callable[[Vector, Vector], Vector] = Intrinsic("product")
quotient: Callable[[Vector, Vector], Vector] = Intrinsic("quotient")
filled: Callable[[Vector, float], Vector] = Intrinsic("filled")
"""A vector like the given one, with the value in every lane."""
at_least: Callable[[Vector, float], Vector] = Intrinsic("at_least")
at_most: Callable[[Vector, float], Vector] = Intrinsic("at_most")
as_floats: Callable[[Vector], Vector] = Intrinsic("as_floats")
as_shorts: Callable[[Vector], Vector] = Intrinsic("as_shorts")
"""Rounds towards 0. The values must fit in 16 bits."""
pair_products: Callable[[Vector, Any, int], Vector] = Intrinsic("pair_products")
"""Multiplies each pair of 16-bit lanes by one pair of the array, and adds the two in 32 bits.
Most processors have an instruction for that."""
dot: Callable[[Vector, Vector], float] = Intrinsic("dot")
"""The length must be a power of two."""
busy_pairs: Callable[[Any, int], int] = Intrinsic("busy_pairs")
"""One bit for each pair of 16-bit elements that are not both 0, in the given part."""
positive_lanes: Callable[[Any, int], int] = Intrinsic("positive_lanes")
"""One bit for each element above 0, in the given run of 64 elements."""
