"""Deals as a person types them: named fields, bare seeds and bare lists of cards."""

import re
from collections.abc import Iterable, Iterator

from regicide_engine.dealfile.entry import (
    CARD_FIELDS,
    FIELDS,
    PADDING,
    Entry,
    count_cards,
    is_blank,
    is_comment,
)
from regicide_engine.errors import quoted
from regicide_engine.kernel.constants import ENEMIES, FIRST_JESTER

_STRAY, _FAULT = "stray", "fault"
"""In place of a field's name: text that is no part of a deal, and why a line cannot be read."""
_MOST_STRAYS = 100
_MOST_CARDS = FIRST_JESTER + 4
"""A deal with a few cards too many is still one deal, so that they can be named."""
_NAME = rf"""\b({"|".join(FIELDS)})\b"?(?:\s*\([^()]{{0,40}}\))?"""
_FIRST_NAME = re.compile(rf"{_NAME}(?: *([:=,;|\t])|\s|$)", re.IGNORECASE | re.ASCII)
_LATER_NAME = re.compile(rf"(?<=[\s,;|]){_NAME} *[:=]", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"'?[+-]?[0-9][\w.+]*")
_NUMBERS = re.compile(r"[0-9]+(?:[\s,;|]+[0-9]+)+")
_FIRST_CELL = re.compile(r'([0-9]+(?=[.)] )|[^"]*(?="[,;|\t])|[^,;|\t:]*+)"?([,;|\t:.)])(.*)')
_RULE = re.compile(r"[\s,;\"]*---")


class Prose:
    """A deal runs on until a field repeats, its cards are all there, or a line of `---` ends it."""

    def __init__(self) -> None:
        self._entry = Entry(0)
        self._named: set[str] = set()
        self._open_field = "cards"
        self._cards = 0
        self._after_gap = False
        self._strays: list[Entry] = []
        """Held back, since a stray line must not cut a deal into two that seem whole."""

    @staticmethod
    def is_title(line: str) -> bool:
        return _fields_of(line)[0][0] == _STRAY

    def entries(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        for number, line in lines:
            if _RULE.match(line):
                yield from self._close()
            if is_blank(line):
                self._after_gap = True
            elif not is_comment(line):
                fields = _fields_of(line)
                if [name for name, _ in fields] == ["label", "cards"]:
                    yield from self._close()
                for name, text in fields:
                    yield from self._take(number, name, text)
                self._after_gap = False
        yield from self._close()

    def _take(self, number: int, name: str, text: str) -> Iterator[Entry]:
        if name in (_STRAY, _FAULT):
            if len(self._strays) == _MOST_STRAYS:
                yield from self._close()
            stray = f"{quoted(text)} is not a seed, a list of cards or a field such as tavern:"
            self._strays.append(Entry(number, fault=stray if name == _STRAY else text))
            return
        cards = count_cards(text) if name in ("", *CARD_FIELDS) else 0
        if self._starts_another(name, cards):
            yield from self._close()
        if name:
            self._named.add(name)
            self._open_field = name if name in CARD_FIELDS else "cards"
        self._entry.line = self._entry.line or number
        self._entry.add(name or self._open_field, text)
        self._cards += cards

    def _starts_another(self, name: str, cards: int) -> bool:
        if name == "seed":
            return name in self._entry.fields
        if not name:
            return self._cards + cards > _MOST_CARDS and "hand" not in self._named
        is_heading = name == "label" and self._after_gap and self._entry.has_deal
        return is_heading or name in self._named

    def _close(self) -> Iterator[Entry]:
        entry, named = self._entry, self._named
        self._entry, self._named, self._open_field, self._cards = Entry(0), set(), "cards", 0
        if entry.fields or named & set(CARD_FIELDS):
            yield entry
        yield from self._strays
        self._strays = []


def _fields_of(line: str) -> list[tuple[str, str]]:
    """Each field's name and text. Cards that continue an earlier field have no name."""
    line = line.strip(PADDING + "\r\n\x1a")
    first = _FIRST_NAME.match(line)
    if first is None:
        return _unnamed_fields(line)
    text, *later = _LATER_NAME.split(line[first.end() :])
    name, value = FIELDS[first[1].lower()], text.partition("#")[0].strip(PADDING)
    if value and not first[2] and not (_NUMBER.fullmatch(value) or count_cards(value)):
        return _unnamed_fields(line)
    names = [name, *(FIELDS[word.lower()] for word in later[::2])]
    texts = [_unquoted(part) for part in (text, *later[1::2])]
    return list(zip(names, texts, strict=True))


def _unnamed_fields(line: str) -> list[tuple[str, str]]:
    bare = line.partition("#")[0].strip(PADDING)
    if _NUMBERS.fullmatch(bare):
        return [(_FAULT, f"{quoted(bare)} is not one seed; write each on a line of its own")]
    if _NUMBER.fullmatch(bare) and not count_cards(bare):
        return [("seed", bare)]
    row = _FIRST_CELL.fullmatch(line)
    if row and not count_cards(row[1]) and count_cards(row[3]) >= ENEMIES:
        return _labelled_cards(*row.groups())
    return [("" if count_cards(bare) else _STRAY, line)]


def _labelled_cards(label: str, separator: str, cards: str) -> list[tuple[str, str]]:
    if label.strip().isdecimal() and separator not in ":.)":
        return [(_FAULT, f"{quoted(label)} may be a seed or a label; add a header row to say")]
    return [("label", _unquoted(label)), ("cards", cards)]


def _unquoted(text: str) -> str:
    return text.strip(PADDING).replace('""', '"')
