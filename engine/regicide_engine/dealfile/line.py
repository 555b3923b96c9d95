"""What one typed line says: named fields, a bare seed, cards, or none of these."""

import re
from enum import Enum, auto
from typing import NamedTuple

from regicide_engine.dealfile import names
from regicide_engine.dealfile.entry import PADDING, count_cards
from regicide_engine.dealfile.names import CARD_FIELDS, FIELDS, meant_field, unknown_field
from regicide_engine.errors import quoted
from regicide_engine.kernel.constants import ENEMIES, FIRST_JESTER, SUITS

_NAME = rf"""\b({"|".join(FIELDS)})\b"?(?:\s*{names.REMARK})?"""
_FIRST_NAME = re.compile(rf"{_NAME}(?: *([:=,;|\t])|\s(?!\s*\()|$)", re.IGNORECASE | re.ASCII)
_LATER_NAME = re.compile(rf"(?<=[\s,;|]){_NAME} *[:=]", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"'?[+-]?[0-9][\w.+]*")
_NUMBERS = re.compile(r"[0-9]+(?:[\s,;|]+[0-9]+)+")
_FIRST_CELL = re.compile(r'([0-9]+(?=[.)] )|[^"]*(?="[,;|\t])|[^,;|\t:]*+)"?([,;|\t:.)])(.*)')
_DIGITS = r"[0-9]+(?:[,.'_ ][0-9]{3})*(?:\.0)?"
_ASSIGNED = re.compile(r"([^:=]{1,60})[:=](.*)")
_WORDS_AND_NUMBER = re.compile(rf"(\D{{1,60}}){_DIGITS}")
_FIRST_WORD = re.compile(r"([^\W\d_]+)[\s,;|\"](.*)")
_NAME_IN_A_LABEL = re.compile(r"\b([^\W\d_]{3,20}) *[:=] *[0-9]")


class Kind(Enum):
    FIELD = auto()
    NUMBER = auto()
    """With no name."""
    CARDS = auto()
    """With no name, so they continue the field before them."""
    ROW = auto()
    """Cards after a name that is no field's, and so may be a label."""
    DOUBT = auto()
    """Seems meant for a deal but cannot be read, so that deal is refused."""
    STRAY = auto()
    """No part of a deal."""
    FAULT = auto()
    """A deal of its own that cannot be read."""


class Part(NamedTuple):
    kind: Kind
    text: str
    """For a doubt, a stray or a fault: what is wrong."""
    name: str = ""
    """Of a field, or the label of a row."""
    cards: int = 0
    line: int = 0
    after_gap: bool = False

    @property
    def is_stray(self) -> bool:
        return self.kind in (Kind.STRAY, Kind.FAULT)


def parts_of(line: str) -> list[Part]:
    line = line.strip(PADDING + "\r\n\x1a")
    first = _FIRST_NAME.match(line)
    if first is None:
        return [_unnamed(line)]
    name, (text, *later) = FIELDS[first[1].lower()], _LATER_NAME.split(line[first.end() :])
    value = text.partition("#")[0].strip(PADDING)
    if value and not first[2] and not (_NUMBER.fullmatch(value) or count_cards(value)):
        return [_unnamed(line)]
    parts = [_field(name, text)]
    for word, next_text in zip(later[::2], later[1::2], strict=True):
        if (" # " if name == "label" else "#") in text:  # The other names are in a comment.
            break
        name, text = FIELDS[word.lower()], next_text
        parts.append(_field(name, text))
    return parts


def _field(name: str, text: str) -> Part:
    """A label runs to the next known name, so it must not hide a field of another name."""
    text = _unquoted(text)
    if name == "label":
        for word in _NAME_IN_A_LABEL.findall(text):
            if meant_field(word) == "seed":
                return Part(Kind.DOUBT, unknown_field(word))
        if count_cards(text) >= ENEMIES:
            return Part(Kind.DOUBT, "label: holds cards; put tavern: or castle: before them")
    return Part(Kind.FIELD, text, name, count_cards(text) if name in CARD_FIELDS else 0)


def _unnamed(line: str) -> Part:
    bare = line.partition("#")[0].strip(PADDING)
    if _NUMBERS.fullmatch(bare):
        return Part(Kind.FAULT, f"{quoted(bare)} is not one seed; write each on a line of its own")
    if _NUMBER.fullmatch(bare) and not count_cards(bare):
        return Part(Kind.NUMBER, bare, "seed")
    row = _FIRST_CELL.fullmatch(line)
    if row and not count_cards(row[1]) and (cards := count_cards(row[3])) >= ENEMIES:
        return _row(_unquoted(row[1]), row[2], row[3], cards)
    if name := _unknown_name(bare):
        return Part(Kind.DOUBT, unknown_field(name))
    if cards := count_cards(bare):
        return Part(Kind.CARDS, line, cards=cards)
    reason = f"{quoted(line)} is not a seed, a list of cards or a field such as tavern:"
    return Part(Kind.STRAY, unknown_field(bare) if names.misspelt_field(bare) else reason)


def _row(label: str, separator: str, text: str, cards: int) -> Part:
    if label.isdecimal() and separator not in ":.)":
        return Part(
            Kind.FAULT, f"{quoted(label)} may be a seed or a label; add a header row to say"
        )
    if cards < FIRST_JESTER and meant_field(label) in CARD_FIELDS:
        return Part(Kind.DOUBT, unknown_field(label))
    return Part(Kind.ROW, text, label, cards)


def _unknown_name(line: str) -> str:
    """The name, if the line looks like a field: `sed 7`, `shuffle: 7` or `jacks: JD JC JS JH`."""
    if (match := _ASSIGNED.fullmatch(line)) and names.WORD.search(match[1]):
        name, value = match[1].strip(PADDING), match[2].strip(PADDING)
        gives_value = re.fullmatch(_DIGITS, value) or count_cards(value) >= SUITS
        if not count_cards(name) and (gives_value or names.misspelt_field(name)):
            return name
    if (match := _WORDS_AND_NUMBER.fullmatch(line)) and meant_field(match[1]) == "seed":
        return match[1].strip(PADDING)
    match = _FIRST_WORD.fullmatch(line)
    is_pile = match and not count_cards(match[1]) and meant_field(match[1]) in CARD_FIELDS
    return match[1] if match and is_pile and count_cards(match[2]) >= SUITS else ""


def _unquoted(text: str) -> str:
    return text.strip(PADDING).replace('""', '"')
