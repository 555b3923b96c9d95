"""Deals as a person types them: named fields, bare seeds and bare lists of cards."""

import re
from collections.abc import Iterator

from regicide_engine.dealfile.entry import HAND_SIZE, Entry, Lines, is_blank, is_comment
from regicide_engine.dealfile.line import Kind, Part, parts_of
from regicide_engine.dealfile.names import CARD_FIELDS, DEAL_FIELDS, unknown_field
from regicide_engine.errors import quoted
from regicide_engine.kernel.constants import FIRST_JESTER as ALL_CARDS

_MOST_PARTS = 100
_MOST_CARDS = ALL_CARDS + 4
"""A deal with a few cards too many is still one deal, so that they can be named."""
_RULE = re.compile(r"[\s,;\"]*---")
_ABOVE_OR_BELOW = "may belong to the deal above or to the one below; put --- between deals"


def prose_entries(lines: Lines) -> Iterator[Entry]:
    """A deal runs on until a field repeats, its cards are all there, or a line of `---` ends it.

    A stray line is reported after its deal, which it must not cut into two that seem whole.
    """
    parts: list[Part] = []
    after_gap = after_rule = False
    for number, line in lines:
        if is_blank(line):
            after_gap, after_rule = True, after_rule or bool(_RULE.match(line))
            continue
        for part in () if is_comment(line) else parts_of(line):
            is_underlined = parts and _names_a_pile(parts[-1]) and not parts[-1].text
            if after_rule and not (is_underlined and part.kind is Kind.CARDS):
                yield from _entries(parts)
                parts = []
            part = _in_context(parts, part._replace(line=number, after_gap=after_gap))
            if _starts_another(parts, part):
                ended, parts = _split(parts, part)
                yield from _entries(ended)
            parts.append(part)
            after_gap = after_rule = False
    yield from _entries(parts)


def _in_context(parts: list[Part], part: Part) -> Part:
    """Within a deal, cards after an unknown name or under a stray line may be for any pile."""
    is_open = any(
        p.kind is not Kind.NUMBER and p.name != "version" for p in parts if not p.is_stray
    )
    if part.kind is Kind.ROW and is_open and _have_room(parts, part):
        return _as_unknown_field(part)
    if _names_a_pile(part) and _cards_in(parts) < ALL_CARDS:
        parts[:] = [_as_unknown_field(p) if p.kind is Kind.ROW else p for p in parts]
    is_among_piles = any(map(_names_a_pile, parts)) and _have_room(parts, part)
    if part.kind is Kind.CARDS and is_among_piles and parts[-1].is_stray:
        parts[-1] = parts[-1]._replace(kind=Kind.DOUBT)
    return part


def _as_unknown_field(row: Part) -> Part:
    return row._replace(kind=Kind.DOUBT, text=unknown_field(row.name), name="", cards=0)


def _names_a_pile(part: Part) -> bool:
    return part.kind is Kind.FIELD and part.name in CARD_FIELDS


def _starts_another(parts: list[Part], part: Part) -> bool:
    if len(parts) >= _MOST_PARTS or part.is_stray:
        return len(parts) >= _MOST_PARTS
    if part.kind is Kind.ROW:
        return any(p.name != "version" and not p.is_stray for p in parts)
    if part.kind is Kind.CARDS:
        return bool(parts) and not _have_room(parts, part)
    if any(p.kind is Kind.ROW for p in parts) and part.name in ("label", *CARD_FIELDS):
        return True
    if part.name == "label" and part.after_gap and _give_a_deal(parts):
        return True
    same = [p for p in parts if p.name == part.name and p.kind in (Kind.FIELD, Kind.NUMBER)]
    return any(p.text or p.name != "seed" for p in same)


def _split(parts: list[Part], part: Part) -> tuple[list[Part], list[Part]]:
    """The open deal's own parts, and those that belong to the deal of `part`, or that may."""
    cut = max((at for at, p in enumerate(parts) if p.after_gap and not p.is_stray), default=0)
    above, below = parts[:cut], parts[cut:]
    goes_with_below = not part.after_gap and not _starts_another(below, part)
    if goes_with_below and _give_a_deal(above) and below[0].kind is not Kind.CARDS:
        if _cards_in(above) >= ALL_CARDS:
            return above, below
        parts.append(Part(Kind.DOUBT, _ABOVE_OR_BELOW, line=below[0].line))
    # A field of unknown name may be the next deal's first, or may have let in that deal's first.
    last = next((p for p in reversed(parts) if p.kind is not Kind.CARDS), parts[0])
    is_set_apart = part.after_gap and not last.after_gap
    is_a_start = last.kind is not Kind.DOUBT and (
        part.kind is not Kind.FIELD or part.name == "label"
    )
    doubts = [p for p in parts if p.kind is Kind.DOUBT]
    return parts, [] if is_set_apart or is_a_start else doubts[-1:]


def _have_room(parts: list[Part], part: Part) -> bool:
    """The tavern may list the hand again."""
    has_hand = any(p.name == "hand" for p in parts)
    return _cards_in(parts) + part.cards <= _MOST_CARDS + HAND_SIZE * has_hand


def _cards_in(parts: list[Part]) -> int:
    return sum(part.cards for part in parts)


def _give_a_deal(parts: list[Part]) -> bool:
    return any(p.cards or p.kind is Kind.DOUBT or (p.text and p.name in DEAL_FIELDS) for p in parts)


def _entries(parts: list[Part]) -> Iterator[Entry]:
    own = [p for p in parts if not p.is_stray]
    if any(p.text or p.name in CARD_FIELDS for p in own):
        yield _entry(own)
    yield from (Entry(p.line, fault=p.text) for p in parts if p.is_stray)


def _entry(parts: list[Part]) -> Entry:
    entry, open_field = Entry(parts[0].line), "cards"
    has_seed_heading = any(p.kind is Kind.FIELD and p.name == "seed" for p in parts)
    for part in parts:
        if part.kind is Kind.DOUBT:
            return Entry(part.line, fault=part.text)
        if part.kind is Kind.NUMBER and _cards_in(parts) and not has_seed_heading:
            reason = "may be a seed or a label; put seed: or label: before it"
            return Entry(part.line, fault=f"{quoted(part.text)} {reason}")
        name = "cards" if part.kind is Kind.ROW else part.name or open_field
        if part.kind is Kind.ROW:
            entry.add("label", part.name, part.line)
        entry.add(name, part.text, part.line)
        open_field = name if name in CARD_FIELDS else "cards"
    return entry
