"""Turns messages into the library's values and back, matching their fields by name.

The API and the library name their fields and enum values alike, and a card is text in a message.
"""

import functools
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, TypeVar

from google.protobuf.message import Message

from regicide_api.v1 import solver_pb2
from regicide_engine import Card, InputError
from regicide_engine.errors import nested
from regicide_engine.kernel.constants import CARDS
from regicide_solver.advice import Limit

Kind = TypeVar("Kind", bound=Message)
Reader = Callable[[Any], Any] | type[Enum]

_STANDARD_SPELLINGS = {str(card): card for card in map(Card, range(CARDS))}
"""A state may name some fifty cards, nearly always in these, which need no parsing."""


def read_fields(message: Message, /, **readers: Reader) -> dict[str, Any]:
    """The fields that are set, as keyword arguments. An InputError has the path to its field.

    Text is read as cards, unless it has a reader. An enum's reader is its `Enum`. A nested message
    that has no reader is left out.
    """
    given = {}
    for field, value in message.ListFields():
        name = field.name
        if name in readers:
            given[name] = _read(field, value, readers[name])
        elif field.type == field.TYPE_STRING:
            given[name] = read_cards(value, name) if field.is_repeated else _read_card(value, name)
        elif field.message_type is None:
            given[name] = value
    return given


def _read(field: Any, value: Any, reader: Any) -> Any:
    if field.enum_type is not None:
        reader = functools.partial(_read_enum, field, reader)
    items = []
    for index, item in enumerate(value if field.is_repeated else [value]):
        try:
            items.append(reader(item))
        except InputError as error:
            raise nested(field.name + f"[{index}]" * field.is_repeated, error) from None
    return tuple(items) if field.is_repeated else items[0]


def _read_enum(field: Any, kind: type[Enum], number: int) -> Enum:
    if (known := field.enum_type.values_by_number.get(number)) is None or not number:
        raise InputError("", f"{number} is not one of its values")
    return kind[known.name.removeprefix(_prefix(field))]


def read_cards(texts: Iterable[str], field: str) -> tuple[Card, ...]:
    return tuple(_read_card(text, field) for text in texts)


def _read_card(text: str, field: str) -> Card:
    return _STANDARD_SPELLINGS.get(text) or Card.parse(text, field)


def read_limit(limit: solver_pb2.Limit) -> Limit:
    return Limit(**read_fields(limit))


def write(kind: type[Kind], source: object = None, /, **others: Any) -> Kind:
    """A message with the attributes of `source` that it has fields for, and with `others`."""
    return kind(**_written(kind.DESCRIPTOR, source, others))


def fill(message: Message, source: object) -> None:
    """As `write`, into a field of another message."""
    message.CopyFrom(write(type(message), source))


def write_cards(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def _written(descriptor: Any, source: object, others: dict[str, Any]) -> dict[str, Any]:
    fields = dict(others)  # So that protobuf refuses a name that is no field.
    for name, convert in _writers(descriptor):
        value = others[name] if name in others else getattr(source, name, None)
        if value is not None:
            fields[name] = value if convert is None else convert(value)
    return fields


@functools.cache
def _writers(descriptor: Any) -> list[tuple[str, Callable[[Any], Any] | None]]:
    return [(field.name, _writer(field)) for field in descriptor.fields]


def _writer(field: Any) -> Callable[[Any], Any] | None:
    """None for a number, which protobuf takes as it is."""
    one: Callable[[Any], Any]
    if (inner := field.message_type) is not None:
        one = functools.partial(_write_message, inner)
    elif field.enum_type is not None:
        one = functools.partial(_write_enum, _prefix(field))
    elif field.type == field.TYPE_STRING:
        one = str
    else:
        return None
    return (lambda values: list(map(one, values))) if field.is_repeated else one


def _write_message(descriptor: Any, value: object) -> object:
    return value if isinstance(value, Message) else _written(descriptor, value, {})


def _write_enum(prefix: str, value: Enum | int) -> str | int:
    return prefix + value.name if isinstance(value, Enum) else value


def _prefix(field: Any) -> str:
    """Of the names of an enum's values, such as `MOVE_KIND_`."""
    return str(field.enum_type.values[0].name.removesuffix("UNSPECIFIED"))
