"""The two decorators of compiled code.

Both turn off Numba's reference counting, so a kernel function cannot allocate, and both leave out
`fastmath`, so its results are the same on every processor.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from regicide_engine.kernel.cache import CodeCache
from regicide_engine.kernel.compiler import OPTIONS, Pipeline, register_part

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Marks a function that only other compiled functions call."""
    register_part(function)
    return function


def entry_point(function: Function) -> Function:
    """Marks a function that Python calls. It compiles on first use and releases the GIL."""
    dispatcher = numba.njit(nogil=True, pipeline_class=Pipeline, **OPTIONS)(function)
    dispatcher._cache = CodeCache(function)
    return cast(Function, dispatcher)
