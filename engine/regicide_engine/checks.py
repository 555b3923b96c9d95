"""Checks of single values, which raise `InputError` with the field's path."""

from typing import SupportsIndex, TypeVar

from regicide_engine.errors import InputError, quoted

T = TypeVar("T")


def checked_number(value: object, field: str, least: int, most: int) -> int:
    """`value` as a plain `int` from `least` to `most`."""
    if type(value) is not int:
        if isinstance(value, bool) or not isinstance(value, SupportsIndex):
            raise InputError(field, f"must be a whole number, not {quoted(value)}")
        value = int(value)
    if not least <= value <= most:
        bounds = f"{least}" if least == most else f"from {least} to {most}"
        raise InputError(field, f"must be {bounds}, not {quoted(value)}")
    return value


def checked_type(value: object, field: str, kind: type[T]) -> T:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        raise InputError(field, f"must be a {kind.__name__}, not {quoted(value)}")
    return value


def checked_items(values: object, field: str, kind: type[T]) -> tuple[T, ...]:
    """A tuple or list of `kind`, as a tuple."""
    if not isinstance(values, (tuple, list)):
        raise InputError(field, f"must be a tuple of {kind.__name__}, not {quoted(values)}")
    for value in values:
        if not isinstance(value, kind):
            raise InputError(field, f"must hold only {kind.__name__} values, not {quoted(value)}")
    return tuple(values)
