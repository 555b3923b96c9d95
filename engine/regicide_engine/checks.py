"""Checks of single values, which raise `InputError` with the field's path."""

from typing import SupportsIndex, TypeVar

from regicide_engine.errors import InputError, quoted

T = TypeVar("T")

_TYPE_LIMITS = (2**31 - 1, 2**32 - 1, 2**64 - 1)


def checked_number(value: object, field: str, least: int, most: int) -> int:
    """`value` as a plain `int` from `least` to `most`."""
    if type(value) is not int:
        if isinstance(value, bool) or not isinstance(value, SupportsIndex):
            raise InputError(field, f"must be a whole number, not {quoted(value)}")
        value = int(value)
    if not least <= value <= most:
        bounds = bounds_text(least, most, too_low=value < least)
        raise InputError(field, f"must be {bounds}, not {quoted(value)}")
    return value


def bounds_text(least: int, most: int, *, too_low: bool) -> str:
    """A range in words. If only an integer type limits it, just the end that was passed."""
    if most in _TYPE_LIMITS:
        return f"at least {least}" if too_low else f"at most {most}"
    return f"{least}" if least == most else f"from {least} to {most}"


def checked_type(value: object, field: str, kind: type[T]) -> T:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOaeio" else "a"
        raise InputError(field, f"must be {article} {kind.__name__}, not {quoted(value)}")
    return value


def checked_items(values: object, field: str, kind: type[T]) -> tuple[T, ...]:
    """A tuple or list of `kind`, as a tuple."""
    if not isinstance(values, (tuple, list)):
        raise InputError(field, f"must be a tuple of {kind.__name__}, not {quoted(values)}")
    for value in values:
        if not isinstance(value, kind):
            raise InputError(field, f"must hold only {kind.__name__} values, not {quoted(value)}")
    return tuple(values)
