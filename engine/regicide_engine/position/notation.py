"""A position as one line of `key=value` fields. docs/notation.md defines the format."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any, NamedTuple

from regicide_engine.cards import Card, parse_cards
from regicide_engine.errors import NotationError, quoted
from regicide_engine.house_rules import Rules
from regicide_engine.keyboards import plain
from regicide_engine.position.fields import Layer, Partner, Phase, PositionFields

VERSION = 1
"""The newest version that is read. A line without `version=` is version 1."""

MISTAKEN_FIELDS = {
    "attack": "it follows from enemy and shield; while it is unpaid, set phase to discard",
}
"""What to say of names that a player may expect, but that follow from other fields."""

HEALTH_NAMES = ("health", "health_left", "enemy_health", "hp")
"""The first is the key. It is read in place of `damage`, and never written."""

_RULES_PREFIX = "rules."
_NOTHING_KNOWN = "-"
_YIELDED = "yielded"
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_PHASES = {phase.value: phase for phase in Phase}
_KEY = re.compile(r"(?<![^\s,;])([^\s,;=]+)\s*=")
_SPACING = " ,;"
_MISPLACED_SIZE = re.compile(
    r", *[0-9]+ *(?:[,:/]|$)|(?:^|[/:]) *[0-9]+ *(?:,| [0-9]+ *(?:[ :/]|$))"
)
"""A number with no suit, set off as if it were a card: `5,4`, `5 4` or `JH,12`."""


def format_position(position: PositionFields) -> str:
    """The position's line, without the fields that are at their defaults."""
    words = []
    for prefix, record in (("", position), (_RULES_PREFIX, position.rules)):
        for field in fields(record):
            key, value = prefix + field.name, getattr(record, field.name)
            if key in _CODECS and value != field.default:
                words.append(f"{key}={_CODECS[key].write(value)}")
    return " ".join(words)


def read_values(texts: Mapping[str, str]) -> dict[str, Any]:
    """The arguments of a `Position`, from fields that are each written as in a line."""
    written = dict(texts)
    check_version(read_number(written.pop("version", "1"), "version"), VERSION)
    values = {key: _codec(key).read(value, key) for key, value in written.items()}
    if "enemy" not in values:
        raise NotationError("enemy", "is required, as in enemy=JH")
    house_rules = {
        key.removeprefix(_RULES_PREFIX): values.pop(key)
        for key in written
        if key.startswith(_RULES_PREFIX)
    }
    values["rules"] = Rules(**house_rules)
    if (health := values.pop("health", None)) is not None:
        values["damage"] = PositionFields(**values).damage_leaving(health, values.get("damage"))
    return values


def check_field(key: str, text: str) -> None:
    """Raises `NotationError` unless the key is a position's and the text reads as its value."""
    _codec(key).read(text, key)


def split_fields(text: str) -> dict[str, str]:
    """The text of each field of a line, by its key."""
    lines = plain(text).splitlines()
    line = " ".join(word for line in lines for word in line.partition("#")[0].split())
    stray, *keys_and_values = _KEY.split(line)
    if stray.strip(_SPACING):
        raise NotationError("", f"expected key=value, as in enemy=JH, not {quoted(stray.strip())}")
    written: dict[str, str] = {}
    for spelling, value in zip(keys_and_values[::2], keys_and_values[1::2], strict=True):
        key = spelling.lower().replace("-", "_")
        key = HEALTH_NAMES[0] if key in HEALTH_NAMES else key
        if key in written:
            raise NotationError("", f"the field {quoted(key)} is given twice")
        written[key] = value.strip(_SPACING)
    return written


def check_version(version: int, newest: int) -> None:
    """Raises `NotationError` unless a reader of versions up to `newest` can read this one."""
    if version > newest:
        raise NotationError(
            "version", f"{version} needs a newer release; this one reads up to version {newest}"
        )
    if version < 1:
        raise NotationError("version", f"must be at least 1, not {version}")


def _codec(key: str) -> "_Codec":
    if key in _CODECS:
        return _CODECS[key]
    if key in MISTAKEN_FIELDS:
        advice = MISTAKEN_FIELDS[key]
    elif close := get_close_matches(key[:40], [*_CODECS, "version"], n=2, cutoff=0.65):
        advice = f"did you mean {' or '.join(close)}?"
    else:
        advice = f"the fields are {', '.join(_CODECS)}"
    raise NotationError("", f"unknown field {quoted(key)}; {advice}")


def read_number(text: str, field: str) -> int:
    """A whole number, written in plain digits."""
    if not _NUMBER.fullmatch(text):
        raise NotationError(field, f"expected a whole number, not {quoted(text)}")
    return int(text)


def _read_flag(text: str, field: str) -> bool:
    if text.lower() not in _FLAGS:
        raise NotationError(field, f"expected yes or no, not {quoted(text)}")
    return _FLAGS[text.lower()]


def _read_phase(text: str, field: str) -> Phase:
    if text.lower() not in _PHASES:
        raise NotationError(field, f"expected play or discard, not {quoted(text)}")
    return _PHASES[text.lower()]


def _read_pile(
    parts: list[str], field: str, cards_name: str
) -> tuple[int | None, tuple[Card, ...]]:
    """A size, cards, both in that order, or a dash."""
    if parts == [_NOTHING_KNOWN]:
        return None, ()
    if parts == [""]:
        raise NotationError(field, f"is blank; write {_NOTHING_KNOWN} if nothing is known of it")
    size = int(parts.pop(0)) if parts and _NUMBER.fullmatch(parts[0]) else None
    if len(parts) > 1:
        raise NotationError(field, f"expected size:cards, not {quoted(':'.join(parts))}")
    return size, parse_cards("".join(parts), f"{field}.{cards_name}")


def _split_piles(text: str, field: str, piles: str) -> list[list[str]]:
    if _MISPLACED_SIZE.search(text):
        advice = f"{piles} are split by / and a size from its cards by :, as in 5/4:JH"
        raise NotationError(field, f"cannot read {quoted(text)}; {advice}")
    return [[part.strip() for part in pile.split(":")] for pile in text.split("/")] if text else []


def _read_tavern(text: str, field: str) -> tuple[Layer, ...]:
    layers = []
    for at, parts in enumerate(_split_piles(text, field, "layers")):
        size, cards = _read_pile(parts, f"{field}[{at}]", "cards")
        layers.append(Layer(size=size, cards=cards))
    return tuple(layers)


def _read_partners(text: str, field: str) -> tuple[Partner, ...]:
    partners = []
    for at, parts in enumerate(_split_piles(text, field, "partners")):
        yielded = parts[-1].lower() == _YIELDED
        size, cards = _read_pile(parts[:-1] if yielded else parts, f"{field}[{at}]", "known_cards")
        partners.append(Partner(hand_size=size, known_cards=cards, yielded=yielded))
    return tuple(partners)


def _write_cards(cards: tuple[Card, ...]) -> str:
    return ",".join(map(str, cards))


def _write_pile(size: int | None, cards: tuple[Card, ...], yielded: bool = False) -> str:
    parts = ("" if size is None else str(size), _write_cards(cards), _YIELDED if yielded else "")
    return ":".join(filter(None, parts)) or _NOTHING_KNOWN


def _write_tavern(layers: tuple[Layer, ...]) -> str:
    return "/".join(_write_pile(layer.size, layer.cards) for layer in layers)


def _write_partners(partners: tuple[Partner, ...]) -> str:
    return "/".join(_write_pile(p.hand_size, p.known_cards, p.yielded) for p in partners)


class _Codec(NamedTuple):
    read: Callable[[str, str], Any]
    """Takes the text and the field's name."""
    write: Callable[[Any], str]


_AS_NUMBER = _Codec(read_number, str)
_AS_CARDS = _Codec(parse_cards, _write_cards)
_AS_FLAG = _Codec(_read_flag, lambda flag: "yes" if flag else "no")
_CODECS = {
    "players": _AS_NUMBER,
    "hand": _AS_CARDS,
    "enemy": _Codec(Card.parse, str),
    "phase": _Codec(_read_phase, lambda phase: phase.value),
    "damage": _AS_NUMBER,
    "health": _AS_NUMBER,
    "shield": _AS_NUMBER,
    "table": _AS_CARDS,
    "discard": _AS_CARDS,
    "defeated": _AS_CARDS,
    "tavern": _Codec(_read_tavern, _write_tavern),
    "jesters_left": _AS_NUMBER,
    "partners": _Codec(_read_partners, _write_partners),
    "yielded": _AS_FLAG,
    "immunity_cancelled": _AS_FLAG,
    "pending_shield": _AS_NUMBER,
} | {
    _RULES_PREFIX + rule.name: _AS_FLAG if rule.type is bool else _AS_NUMBER
    for rule in fields(Rules)
}
KEYS = tuple(_CODECS)
LIST_KEYS = ("hand", "table", "discard", "defeated", "tavern", "partners")
"""Those whose value may go on in the next line."""
