"""What is raised for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_ECHO = 30


class InputError(ValueError):
    """Input that cannot be used. `field` is the path to it, such as `tavern[1].cards`."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}" if self.field else self.reason


class NotationError(InputError):
    """Text that does not read as a card, a move, a position or a record."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules do not allow here."""


class NotYourTurnError(InputError):
    """A sound record that cannot be advised on, because it ends on a partner's turn."""


class WeightsError(InputError):
    """A weights file that cannot be used. `field` is its path, and no part of any request."""


class LibraryError(OSError):
    """There is no compiled library for this machine, or it is older than its sources."""


@contextmanager
def within(parent: str) -> Iterator[None]:
    """Make the field of any InputError a child of `parent`."""
    try:
        yield
    except InputError as error:
        raise nested(parent, error) from None


def nested(parent: str, error: InputError) -> InputError:
    """The same error, with its field as a child of `parent`."""
    if isinstance(error, WeightsError):
        return error
    return type(error)(f"{parent}.{error.field}" if error.field else parent, error.reason)


def counted(count: int, noun: str) -> str:
    """A number and its noun, as in `1 card` and `2 cards`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def quoted(value: object) -> str:
    """A user's value as an error may echo it: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, str):
        return repr(_shortened(value))
    if value is None or isinstance(value, int | float):
        return repr(value)
    return f"a value of type {_shortened(type(value).__name__)}"


def printable(text: str) -> str:
    """With escapes for whatever a terminal would act on instead of showing."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_ECHO else text[:_LONGEST_ECHO] + "..."
