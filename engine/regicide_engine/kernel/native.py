"""Marks the functions that `compiler/` builds into a library, and calls them there.

Compiled code cannot allocate or raise, and gives the same results on every processor.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from regicide_engine.kernel.library import library, symbol_of
from regicide_engine.kernel.records import Array, layout

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILED: list[Callable[..., Any]] = []
ENTRY_POINTS: list[Callable[..., Any]] = []


class Intrinsic:
    """Stands for the compiler's operation of this name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *_: Any) -> Any:
        raise TypeError(f"{self.name} exists only in compiled code")


def compiled(function: Function) -> Function:
    """Marks a function that compiled functions call."""
    COMPILED.append(function)
    return function


def entry_point(function: Function) -> Function:
    """Marks a function that Python calls, without the GIL. Its annotations are its signature."""
    bind = functools.cache(lambda: _bound(function))

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return bind()(*arguments)

    ENTRY_POINTS.append(call)
    return cast(Function, call)


def signature_of(function: Callable[..., Any]) -> tuple[list[Any], Any]:
    """The `ctypes` types that an entry point takes and returns. An array has length 0 here."""
    hints = get_type_hints(function, include_extras=True)
    returns = hints.pop("return")
    takes = [
        layout(get_args(hint)[0]) * 0 if get_origin(hint) is Array else layout(hint)
        for hint in hints.values()
    ]
    return takes, None if returns is type(None) else layout(returns)


def _bound(function: Callable[..., Any]) -> Callable[..., Any]:
    """A record is passed by its address. So is an array, whose length follows all the arguments."""
    takes, returns = signature_of(function)
    arrays = [place for place, kind in enumerate(takes) if issubclass(kind, ctypes.Array)]
    native = library(function.__module__)[symbol_of(function)]
    native.restype = returns
    native.argtypes = [*map(_passed_as, takes), *[ctypes.c_int64] * len(arrays)]
    if not arrays:
        return native
    return lambda *given: native(*given, *[len(given[place]) for place in arrays])


def _passed_as(kind: Any) -> Any:
    if issubclass(kind, ctypes.Array):
        return ctypes.POINTER(kind._type_)
    return ctypes.POINTER(kind) if issubclass(kind, ctypes.Structure) else kind
