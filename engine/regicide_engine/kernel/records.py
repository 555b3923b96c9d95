"""Records: blocks of memory with named fields, which Numba passes by reference.

A `Protocol` declares a record once, for both mypy and NumPy. A field is an `int`, a `float`, a
`bool`, another record, or `Annotated[Array[...], element type, *shape]`.
"""

import functools
import operator
from collections.abc import Callable
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Item = TypeVar("Item")
Record = TypeVar("Record")

CACHE_LINE = 64
_HUGE_PAGE = 1 << 21
"""NumPy asks Linux for these, which speeds up reading a large table at random."""
_LARGE_RECORD = 10_000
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


def _with_attributes(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """Gives Python a record's fields as attributes, many times faster than `np.record` does."""
    if dtype.fields is None:
        return dtype
    attributes = {name: _attribute(name, *field[:2]) for name, field in dtype.fields.items()}
    return np.dtype((type("Record", (np.void,), attributes), dtype))


def _attribute(name: str, dtype: np.dtype[Any], offset: int) -> property:
    def write(record: Any, value: Any) -> None:
        record[name] = value

    if dtype.fields is None:
        return property(operator.itemgetter(name), write)
    return property(operator.methodcaller("getfield", _with_attributes(dtype), offset), write)


@functools.cache
def _array_type(kind: Any) -> np.dtype[Any]:
    return _with_attributes(layout(kind))


def new_array(kind: Any, length: int) -> Any:
    """Zeroed records or numbers, starting on a cache line or, if they fill one, a huge page."""
    dtype = _array_type(kind)
    size = length * dtype.itemsize
    unit = _HUGE_PAGE if size >= _HUGE_PAGE else CACHE_LINE
    raw = np.zeros(size + 2 * unit, np.uint8)
    start = -raw.ctypes.data % unit
    return raw[start : start + size].view(dtype)


def new(kind: Callable[..., Record], copied: Record | None = None) -> Record:
    """One record, zeroed or copied. Only a large one is worth the time that aligning it takes."""
    dtype = _array_type(kind)
    array = new_array(kind, 1) if dtype.itemsize > _LARGE_RECORD else np.zeros(1, dtype)
    if copied is not None:
        array.data.cast("B")[:] = cast(np.void, copied).tobytes()
    return cast(Record, array[0])
