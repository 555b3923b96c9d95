"""Reading and writing the kinds of field that many messages share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from regicide_api.v1 import solver_pb2
from regicide_engine import Card, InputError
from regicide_engine.kernel.constants import CARDS
from regicide_solver.advice import Limit

Number = TypeVar("Number", bound=int)
Meaning = TypeVar("Meaning")

_SPELLINGS = list(map(str, map(Card, range(CARDS))))
_STANDARD_SPELLINGS = {str(card): card for card in map(Card, range(CARDS))}
"""A state may name some fifty cards, nearly always in these, which need no parsing."""


def read_optional(message: Message, field: str) -> int | None:
    return getattr(message, field) if message.HasField(field) else None


def read_limit(limit: solver_pb2.Limit) -> Limit:
    return Limit(
        millis=read_optional(limit, "millis"), simulations=read_optional(limit, "simulations")
    )


def read_enum(number: Number, meanings: Mapping[Number, Meaning], field: str) -> Meaning:
    """Protobuf lets any number through as an enum, so each has to be checked."""
    if number not in meanings:
        raise InputError(field, f"{number} is not one of its values")
    return meanings[number]


def read_cards(texts: Sequence[str], field: str) -> tuple[Card, ...]:
    texts = texts[:]  # One copy out of the message is quicker than iterating over it.
    try:
        return tuple(map(_STANDARD_SPELLINGS.__getitem__, texts))
    except KeyError:
        return tuple(Card.parse(text, field) for text in texts)


def write_cards(cards: Iterable[Card]) -> list[str]:
    return list(map(_SPELLINGS.__getitem__, cards))
