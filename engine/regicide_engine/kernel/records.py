"""Records: blocks of memory with named fields, which Numba passes by reference.

A `Protocol` declares a record once, for both mypy and NumPy. A field is an `int`, a `float`, a
`bool`, another record, or `Annotated[Array[...], element type, *shape]`.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Item = TypeVar("Item")
Record = TypeVar("Record")

CACHE_LINE = 64
_SCALARS: dict[Any, Any] = {int: np.int64, float: np.float64, bool: np.bool_}


class Array(Protocol[Item]):
    """A NumPy array as compiled code sees it."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, value: Item, /) -> None: ...
    def __len__(self) -> int: ...


@functools.cache
def layout(kind: Any) -> np.dtype[Any]:
    """The NumPy type of a record or of one of its fields."""
    if get_origin(kind) is Annotated:
        _, element, *shape = get_args(kind)
        return np.dtype((layout(element), tuple(shape)))
    if kind in _SCALARS or issubclass(kind, np.generic):
        return cast("np.dtype[Any]", np.dtype(_SCALARS.get(kind, kind)))
    fields = get_type_hints(kind, include_extras=True)
    return np.dtype([(name, layout(field)) for name, field in fields.items()], align=True)


def new_array(kind: Any, length: int) -> Any:
    """Zeroed records or numbers, starting on a cache line."""
    dtype = layout(kind)
    size = length * dtype.itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(np.dtype((np.record, dtype)) if dtype.names else dtype)


def new(kind: Callable[..., Record]) -> Record:
    """One zeroed record."""
    return cast(Record, new_array(kind, 1)[0])
