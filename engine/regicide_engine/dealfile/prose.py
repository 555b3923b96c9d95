"""Deals as a person types them: named fields, bare seeds and bare lists of cards."""

import re
from collections.abc import Iterable, Iterator

from regicide_engine.dealfile.entry import HAND_SIZE, Entry, is_blank, is_comment
from regicide_engine.dealfile.line import Kind, Part, parts_of
from regicide_engine.dealfile.names import CARD_FIELDS, unknown_field
from regicide_engine.errors import quoted
from regicide_engine.kernel.constants import FIRST_JESTER

_MOST_STRAYS = 100
_MOST_PARTS = 100
_ALL_CARDS = FIRST_JESTER
_MOST_CARDS = _ALL_CARDS + 4
"""A deal with a few cards too many is still one deal, so that they can be named."""
_RULE = re.compile(r"[\s,;\"]*---")
_ABOVE_OR_BELOW = "may belong to the deal above or to the one below; put --- between deals"


class Prose:
    """A deal runs on until a field repeats, its cards are all there, or a line of `---` ends it."""

    def __init__(self) -> None:
        self._parts: list[Part] = []
        """Of the deal that is open."""
        self._strays: list[Part] = []
        """Held back, since a stray line must not cut a deal into two that seem whole."""

    def entries(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        after_gap = after_rule = False
        for number, line in lines:
            if is_blank(line):
                after_gap, after_rule = True, after_rule or bool(_RULE.match(line))
            elif not is_comment(line):
                for part in parts_of(line):
                    if after_rule and not self._follows_its_heading(part):
                        yield from self._close()
                    yield from self._take(part._replace(line=number, after_gap=after_gap))
                    after_gap = after_rule = False
        yield from self._close()

    def _follows_its_heading(self, part: Part) -> bool:
        """Then the rule between them only underlines the heading."""
        heading = self._parts[-1] if self._parts else part
        return part.kind is Kind.CARDS and heading.name in CARD_FIELDS and not heading.text

    def _take(self, part: Part) -> Iterator[Entry]:
        if part.kind in (Kind.STRAY, Kind.FAULT):
            if len(self._strays) == _MOST_STRAYS:
                yield from self._close()
            self._strays.append(part)
            return
        if part.kind is Kind.ROW and self._has_room_for_a_field(part):
            part = _as_unknown_field(part)
        elif _names_a_pile(part) and _cards_in(self._parts) < _ALL_CARDS:
            self._parts = [_as_unknown_field(p) if p.kind is Kind.ROW else p for p in self._parts]
        if _starts_another(self._parts, part):
            carried = self._split_before(part)
            yield from self._close()
            self._parts = carried
        elif part.kind is Kind.CARDS and self._has_unknown_heading():
            self._parts.append(self._strays.pop()._replace(kind=Kind.DOUBT))
        self._parts.append(part)

    def _has_room_for_a_field(self, row: Part) -> bool:
        """Whether the row's cards may be the rest of the open deal, and its label their name."""
        is_open = any(p.kind is not Kind.NUMBER and p.name != "version" for p in self._parts)
        return is_open and _have_room(self._parts, row)

    def _has_unknown_heading(self) -> bool:
        """Cards under a stray line may not be meant for the field above it."""
        return (
            bool(self._strays)
            and any(map(_names_a_pile, self._parts))
            and self._strays[-1].line > self._parts[-1].line
        )

    def _split_before(self, part: Part) -> list[Part]:
        """The open deal's parts that belong to the deal of `part`, or that may."""
        parts = self._parts
        cut = max((at for at, earlier in enumerate(parts) if earlier.after_gap), default=0)
        above, below = parts[:cut], parts[cut:]
        if (
            not part.after_gap
            and _give_a_deal(above)
            and below[0].kind is not Kind.CARDS
            and not _starts_another(below, part)
        ):
            if _cards_in(above) >= _ALL_CARDS:
                self._parts = above
                return below
            parts.append(Part(Kind.DOUBT, _ABOVE_OR_BELOW, line=below[0].line))
        doubts = [earlier for earlier in parts if earlier.kind is Kind.DOUBT]
        return doubts[-1:] if doubts and not _surely_ends(parts, part) else []

    def _close(self) -> Iterator[Entry]:
        parts, strays = self._parts, self._strays
        self._parts, self._strays = [], []
        if any(part.text or part.name in CARD_FIELDS for part in parts):
            yield _entry(parts)
        yield from (Entry(stray.line, fault=stray.text) for stray in strays)


def _as_unknown_field(row: Part) -> Part:
    return row._replace(kind=Kind.DOUBT, text=unknown_field(row.name), name="", cards=0)


def _names_a_pile(part: Part) -> bool:
    return part.kind is Kind.FIELD and part.name in CARD_FIELDS


def _starts_another(parts: list[Part], part: Part) -> bool:
    if len(parts) >= _MOST_PARTS:
        return True
    if part.kind is Kind.ROW:
        return any(earlier.name != "version" for earlier in parts)
    if part.kind is Kind.CARDS:
        return bool(parts) and not _have_room(parts, part)
    if part.name == "seed":
        return any(p.name == "seed" and p.kind is not Kind.ROW and p.text for p in parts)
    is_heading = part.name == "label" and part.after_gap and _give_a_deal(parts)
    return is_heading or part.name in _names(parts)


def _surely_ends(parts: list[Part], part: Part) -> bool:
    """Whether a deal with a field of unknown name ends just before `part`.

    That field may be the next deal's first, or may have let in the next deal's first.
    """
    last = next((p for p in reversed(parts) if p.kind is not Kind.CARDS), parts[0])
    if part.after_gap and not last.after_gap:
        return True
    return last.kind is not Kind.DOUBT and (part.kind is not Kind.FIELD or part.name == "label")


def _have_room(parts: list[Part], part: Part) -> bool:
    """The tavern may list the hand again."""
    has_hand = any(earlier.name == "hand" for earlier in parts)
    return _cards_in(parts) + part.cards <= _MOST_CARDS + HAND_SIZE * has_hand


def _cards_in(parts: list[Part]) -> int:
    return sum(part.cards for part in parts)


def _give_a_deal(parts: list[Part]) -> bool:
    return any(part.text and part.name not in ("label", "version") for part in parts)


def _names(parts: list[Part]) -> set[str]:
    names = {part.name for part in parts if part.kind is Kind.FIELD}
    has_row = any(part.kind is Kind.ROW for part in parts)
    return names | {"label", *CARD_FIELDS} if has_row else names


def _entry(parts: list[Part]) -> Entry:
    entry, open_field = Entry(parts[0].line), "cards"
    for part in parts:
        if part.kind is Kind.DOUBT:
            return Entry(part.line, fault=part.text)
        if part.kind is Kind.NUMBER and _cards_in(parts) and "seed" not in _names(parts):
            reason = "may be a seed or a label; put seed: or label: before it"
            return Entry(part.line, fault=f"{quoted(part.text)} {reason}")
        name = "cards" if part.kind is Kind.ROW else part.name or open_field
        if part.kind is Kind.ROW:
            entry.add("label", part.name, part.line)
        entry.add(name, part.text, part.line)
        open_field = name if name in CARD_FIELDS else "cards"
    return entry
