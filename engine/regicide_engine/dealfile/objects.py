"""Deals as JSON: one object, a list of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from regicide_engine.dealfile.entry import LONGEST_ENTRY, Entry, Lines, is_blank, is_comment
from regicide_engine.dealfile.names import CARD_FIELDS, FIELDS, unknown_field
from regicide_engine.errors import quoted

_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)
"""Objects keep a repeated name, and numbers keep their digits."""
_VALUE_START = re.compile(r"[^\s,\[\]\x1a]")
_MOST_LINES_IN_AN_OBJECT = 1000


def object_entries(lines: Lines) -> Iterator[Entry]:
    """After broken JSON, reading goes on at the next line that opens an object."""
    start, text = 0, ""
    for number, line in lines:
        opens = line.lstrip().startswith("{") and not text.rstrip().endswith(":")
        if text and (opens or number - start > _MOST_LINES_IN_AN_OBJECT):
            yield _broken(start, text)
            text = ""
        if not text and (is_blank(line) or is_comment(line)):
            continue
        start, text = start if text else number, f"{text}{line}\n"
        place = _next_value(text, 0)
        with suppress(json.JSONDecodeError, RecursionError):
            while "}" in line:
                value, end = _DECODER.raw_decode(text, place)
                yield _entry(start, value, text[place:end])
                start, place = number, _next_value(text, end)
        text = text[place:]
    if text:
        yield _broken(start, text)


def _next_value(text: str, place: int) -> int:
    found = _VALUE_START.search(text, place)
    return found.start() if found else len(text)


def _broken(start: int, text: str) -> Entry:
    try:
        return _entry(start, _DECODER.raw_decode(text.rstrip())[0], text)
    except json.JSONDecodeError as error:
        reason, found = error.msg.removesuffix(" at"), text[error.pos :].partition("\n")[0]
        place = quoted(found) if found else "the end of the line"
        return Entry(start + error.lineno - 1, fault=f"not valid JSON: {reason} at {place}")
    except RecursionError:
        return Entry(start, fault="the JSON is nested too deeply")


def _entry(start: int, value: object, text: str) -> Entry:
    if not isinstance(value, tuple):
        return Entry(start, fault='expected an object such as {"seed": 7}')
    if len(text) > LONGEST_ENTRY:
        return Entry(start, fault=f"is too long: a deal has at most {LONGEST_ENTRY:,} characters")
    entry, pairs = Entry(start), list[tuple[str, object]]()
    for key, item in value:
        pairs += item if key == "deal" and isinstance(item, tuple) else [(key, item)]
    is_result = {"verdict", "seed"} <= {key for key, _ in pairs}
    for key, item in pairs:
        name, line = FIELDS.get(key.strip().lower()), start + _lines_before(key, text)
        if name is None and not is_result:
            return Entry(line, fault=unknown_field(key))
        if name is None or item is None:
            continue
        if name in entry.fields:
            return Entry(line, fault=f"{name}: is given twice")
        for part in item if isinstance(item, list) and name in CARD_FIELDS else [item]:
            if not isinstance(part, str):
                return Entry(line, fault=f"{name}: expected text or a number")
            entry.add(name, part, line)
    return entry


def _lines_before(key: str, text: str) -> int:
    found = "\n" in text and re.search(rf'"{re.escape(key)}"\s*:', text)
    return text.count("\n", 0, found.start()) if found else 0
