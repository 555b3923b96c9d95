"""One deal as a file spells it, and the reading of its fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regicide_engine.cards import Card, distinct_cards, mask_of, parse_cards
from regicide_engine.deal import MAX_SEED, Deal, check_jesters
from regicide_engine.dealfile.names import CARD_FIELDS, DEAL_FIELDS
from regicide_engine.errors import InputError, NotationError, counted, quoted
from regicide_engine.kernel.constants import ENEMIES, ROYALS
from regicide_engine.keyboards import plain

VERSION = 1
LONGEST_LABEL = 200
LONGEST_ENTRY = 20_000
"""In characters, of a line or of a JSON object. A batch's row has about 1,000."""
HAND_SIZE = 8
PADDING = ' \t\xa0,;|"'

Lines = Iterator[tuple[int, str]]
_Cards = tuple[Card, ...]
_BLANK = re.compile(r"""[\s,;|"':=*_\x1a-]*|"?sep=.[\s,;"]*|\s*```\w*\s*""", re.IGNORECASE)
_COMMENT = re.compile(r'[\s"]*(?:#|//)')
_LATER_COMMENT = re.compile(r"(?:(?<=.)#|^#\s).*")
"""A value that starts with `#`, such as a spreadsheet's `#REF!`, is a fault and no comment."""
_BETWEEN_CARDS = re.compile(r"""[;|/\t\n"'\u2018-\u201d\[\]().\u2013-]""")
_SEED = re.compile(r"\+?([0-9]+)(?:[.,]0{1,2})?|([1-9][0-9]{0,2}(?:[,.'_\s\u2019][0-9]{3})+)")
_SCIENTIFIC = re.compile(r"([0-9])[.,]?([0-9]*)e\+?([0-9]{1,3})", re.IGNORECASE)
_JOINERS = "\u200c\u200d"
"""Emoji and some scripts need them, though Python does not call them printable."""
_SPREADSHEET_QUOTE = re.compile(r"(^|(?<=;))'(?=\s*[=+@-])")
_RULES_IN_A_LABEL = re.compile(r"Deal [0-9]+(?: - .*)? - with (--.*)")


class Piece(NamedTuple):
    """As much of a field as one line or cell gives."""

    name: str
    text: str
    line: int


@dataclass(slots=True)
class Entry:
    """The text of a deal's fields, or the fault that kept them from being told apart."""

    line: int
    fields: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    pieces: list[Piece] = field(default_factory=list)

    def add(self, name: str, text: str, line: int) -> None:
        """Continues a field. Except in a label, a comment may follow."""
        if name != "label":
            text = _LATER_COMMENT.sub("", text.strip(PADDING)).strip(PADDING)
        if text.strip():
            self.fields[name] = f"{self.fields[name]}\n{text}" if name in self.fields else text
            self.pieces.append(Piece(name, text, line))

    @property
    def has_deal(self) -> bool:
        return not self.fields.keys().isdisjoint(DEAL_FIELDS)

    @property
    def label(self) -> str:
        """On one line, and safe to show in a terminal."""
        text = _SPREADSHEET_QUOTE.sub("", " ".join(self.fields.get("label", "").split()))
        shown = (c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)
        return "".join(shown)[:LONGEST_LABEL].rstrip()

    @property
    def house_rules(self) -> list[str]:
        """Their names and values. A list of deals that has no such field gives them in labels."""
        labelled = _RULES_IN_A_LABEL.fullmatch(self.fields.get("label", ""))
        text = self.fields.get("house_rules", labelled[1] if labelled else "")
        return re.findall(r"[^\s,;=]+", text.lower().replace("_", "-").replace("--", ""))

    def deal(self, *, is_solo: bool = True) -> Deal:
        """Raises `InputError`, with the line at fault as its field, if this is no deal.

        A solo deal has no Jester. One whose house rules name its `players` is not taken as solo.
        """
        try:
            deal = self._deal()
            if is_solo and "players" not in self.house_rules:
                check_jesters(deal)
            return deal
        except InputError as error:
            own = [piece for piece in self.pieces if piece.name == error.field]
            mistyped = [piece for piece in own if _cards_or_none(piece.text) is None]
            line = (mistyped or own)[0].line if own else self.line
            raise type(error)(f"line {line}", str(error)) from None

    def _deal(self) -> Deal:
        if self.fault:
            raise NotationError("", self.fault)
        version = self.fields.get("version", str(VERSION))
        if not re.fullmatch(rf"{VERSION}(?:[.,]0+)?", version.strip()):
            reason = f"this release reads version {VERSION}, not {quoted(version)}"
            raise InputError("version", reason)
        if not self.has_deal:
            raise NotationError("", "expected a seed, a tavern or a castle")
        tavern, castle = _piles(*(read_cards(self.fields.get(f, ""), f) for f in CARD_FIELDS))
        return Deal(_read_seed(self.fields.get("seed", "0")), tavern or None, castle or None)


def _piles(hand: _Cards, tavern: _Cards, castle: _Cards, both: _Cards) -> tuple[_Cards, _Cards]:
    """The whole tavern and the whole castle."""
    distinct_cards(hand, "hand")
    if hand and (tavern or both) and len(hand) != HAND_SIZE:
        raise InputError("hand", f"has {counted(len(hand), 'card')}, not {HAND_SIZE} (rule S2)")
    royals = tuple(card for card in both if 1 << card & ROYALS)
    others = tuple(card for card in both if not 1 << card & ROYALS)
    for name, pile, more in (("tavern", tavern, others), ("castle", castle, royals)):
        if pile and more:
            reason = f"{more[0]} is outside the {name} field, so its place in the pile is unclear"
            raise InputError("cards", reason)
    if not castle and (mask_of(tavern) & ROYALS).bit_count() > ENEMIES // 2:
        return _piles(hand, (), (), tavern + both)
    tavern += others
    return (tavern if set(hand) == set(tavern[: len(hand)]) else hand + tavern), castle + royals


def _cards_or_none(text: str) -> _Cards | None:
    try:
        return read_cards(text)
    except NotationError:
        return None


def is_blank(line: str) -> bool:
    """Also an empty row, a ruled line, a code fence, and Excel's line for its separator."""
    return _BLANK.fullmatch(line) is not None


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def read_cards(text: str, name: str = "") -> tuple[Card, ...]:
    """As `parse_cards`, with any separator that a list or a spreadsheet may have."""
    return parse_cards(_BETWEEN_CARDS.sub(",", text), name) if text else ()


def count_cards(text: str) -> int:
    """How many cards the text lists, mistyped ones included; 0 if it is mostly something else."""
    text = _BETWEEN_CARDS.sub(",", text.partition("#")[0])
    if (whole := _cards_or_none(text)) is not None:
        return len(whole)
    most = 0
    for pattern in (r"[^\s,+]+", r"[^,+]+"):  # A card may be one word, or `ace of spades`.
        lists = [_cards_or_none(piece) for piece in re.findall(pattern, text)]
        cards, others = sum(map(len, filter(None, lists))), lists.count(None)
        most = max(most, cards + others if cards > others else 0)
    return most


def _read_seed(text: str) -> int:
    """A spreadsheet may add a decimal part, or group the digits."""
    text = plain(text).strip().removeprefix("'")
    if scientific := _SCIENTIFIC.fullmatch(text):
        first, rest, places = scientific[1], scientific[2], int(scientific[3])
        if len(rest) < places:
            raise InputError("seed", f"{quoted(text)} has lost digits; save the column as text")
        text = text if rest[places:].strip("0") else first + rest[:places]
    match = _SEED.fullmatch(text)
    if match is None or "\n" in text:
        raise NotationError("seed", f"expected a whole number from 0 up, not {quoted(text)}")
    if re.fullmatch(r"[0-9]{1,3}[.,]000", text):
        raise NotationError("seed", f"{quoted(text)} can be read in two ways; write digits only")
    digits = re.sub("[^0-9]", "", match[1] or match[2]).lstrip("0") or "0"
    if len(digits) > len(str(MAX_SEED)):
        raise InputError("seed", f"must be at most {MAX_SEED}, not {quoted(text)}")
    return int(digits)
