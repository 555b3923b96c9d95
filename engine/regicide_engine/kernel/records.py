"""Records: blocks of memory with named fields, which Python and compiled code share.

A `Protocol` declares a record once, for mypy, `ctypes` and the compiler. A field is an `int`, a
`float`, a `bool`, another record, or `Annotated[Array[...], element type, *shape]`.
"""

import ctypes
import functools
import mmap
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import (
    Annotated,
    Any,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

Item = TypeVar("Item")
Unsigned = Annotated[int, ctypes.c_uint64]

_CACHE_LINE, _HUGE_PAGE = 64, 1 << 21
_LARGE = 20_000
"""From this many bytes on, memory comes from the system: aligned, and free until it is touched."""
_SCALARS: dict[Any, Any] = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}


class Array(Protocol[Item]):
    """Numbers or records in a row. Only Python may slice it."""

    @overload
    def __getitem__(self, index: int, /) -> Item: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[Item]: ...
    @overload
    def __setitem__(self, index: int, value: Item, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Sequence[Item], /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Item]: ...


@functools.cache
def layout(kind: Any) -> Any:
    """The `ctypes` type of a record or of one of its fields."""
    if get_origin(kind) is Annotated:
        _, element, *shape = get_args(kind)
        return functools.reduce(lambda row, length: row * length, shape[::-1], layout(element))
    if kind in _SCALARS or hasattr(kind, "_type_"):
        return _SCALARS.get(kind, kind)
    fields = [(name, layout(of)) for name, of in get_type_hints(kind, include_extras=True).items()]
    return type(kind.__name__, (ctypes.Structure,), {"_fields_": _on_cache_lines(fields)})


def _on_cache_lines(fields: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Pads a record that has large fields, so that their rows do not straddle cache lines."""
    padded, end = [], 0
    is_large = [ctypes.sizeof(field) >= _LARGE for _, field in fields]
    for place, (name, field) in enumerate([*fields, ("", ctypes.c_byte * 0)]):
        if (is_large[place] if name else any(is_large)) and end % _CACHE_LINE:
            padded.append((f"_gap{place}", ctypes.c_byte * (-end % _CACHE_LINE)))
            end += -end % _CACHE_LINE
        if name:
            padded.append((name, field))
            end += -end % ctypes.alignment(field) + ctypes.sizeof(field)
    return padded


def _zeroed(kind: Any) -> Any:
    if (size := ctypes.sizeof(kind)) < _LARGE:
        return kind()
    if size < _HUGE_PAGE or sys.platform != "linux":
        return kind.from_buffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
    memory = mmap.mmap(-1, size + _HUGE_PAGE * 2, access=mmap.ACCESS_COPY)
    with suppress(OSError):  # Huge pages speed up large tables.
        memory.madvise(mmap.MADV_HUGEPAGE)
    return kind.from_buffer(memory, -ctypes.addressof(kind.from_buffer(memory)) % _HUGE_PAGE)


def new(kind: Callable[..., Item], copied: Item | bytes | None = None) -> Item:
    """One record, zeroed or copied."""
    shape = layout(kind)
    return cast(Item, _zeroed(shape) if copied is None else shape.from_buffer_copy(copied))


def bytes_of(record: Any) -> bytes:
    """What `new` can copy."""
    return bytes(record)


def new_array(kind: Callable[..., Item], length: int) -> Array[Item]:
    """Zeroed records or numbers."""
    return cast(Array[Item], _zeroed(layout(kind) * length))


def table(element: Any, values: Iterable[Item]) -> Array[Item]:
    """An array of these numbers. As a module's constant, it is compiled into the library."""
    items = list(values)
    array = new_array(element, len(items))
    array[:] = items
    return array
