"""A record as text: the start as `key=value` fields, then the turns. See docs/records.md."""

import re
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from regicide_engine.checks import checked_type
from regicide_engine.errors import InputError, NotationError, quoted
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.keyboards import plain
from regicide_engine.position.notation import (
    HEALTH_NAMES,
    KEYS,
    LIST_KEYS,
    check_field,
    check_version,
    read_number,
    split_fields,
)
from regicide_engine.position.position import Position, read_fields
from regicide_engine.record.fields import VERSION, Turn, check_length, checked_seat, checked_title
from regicide_engine.record.moment import Moment
from regicide_engine.record.names import checked_names, read_names, seat_named, split_names
from regicide_engine.record.payments import after, is_discard, joined
from regicide_engine.record.turn_notation import (
    has_move,
    is_turn,
    read_turns,
    split_name,
    split_stranger,
    without_numbering,
)
from regicide_engine.words import given_name

_OWN_KEYS = ("version", "first_player")
_FACTS = ("healed", "drawn", "revealed", "tavern_size")
_TITLE = re.compile(r"title\b\s*[:=]?(.*)", re.IGNORECASE)
_LOST = re.compile(r"(?:(?:we|game) )?lost[.!]?", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"(?<![\w.-])([\w.-]+)\s*=")
_LOOSE_KEYS = "|".join(
    re.escape(key).replace("_", "[ _-]") + r"(?=[\s:=,;]+[0-9])" * (key in HEALTH_NAMES)
    for key in sorted({*KEYS, *_OWN_KEYS, *HEALTH_NAMES}, key=len, reverse=True)
    if key not in ("discard", "yielded")  # Without `=`, these two are moves.
)
_LOOSE_FIELD = re.compile(rf"(?<![^\s,;])({_LOOSE_KEYS})(?:\s*[:=]|(?=[\s,;]))", re.IGNORECASE)
"""A key as people also write it: `hand: AS 4C`, or `first player 1`."""
_NAME_AND_VALUE = re.compile(r"([^:0-9]{1,40}):(.+)|([^\W\d]{1,40})[ ,;](.+)|(\D{1,40}) ([0-9]+)")
_LIKENESS = 0.7
COMMENT = re.compile("(?:#|//).*", re.DOTALL)
_FILLER = " ,;|\"'"


def is_record(text: str) -> bool:
    """Whether the text has something that a record may hold and a position line may not."""
    may_go_on = True  # Whether the last field's value may, in the next line.
    for line in filter(None, (without_numbering(_content(line)) for line in text.splitlines())):
        if _TITLE.match(line) or re.search(r"first[ _-]player|\bnames\s*[:=]", line, re.IGNORECASE):
            return True
        if keys := _ASSIGNMENT.findall(line):
            may_go_on = keys[-1].lower() in LIST_KEYS or line.endswith("=")
        elif not may_go_on or is_turn(line) or has_move(line) or _LOOSE_FIELD.match(line):
            return True
    return False


class Reader:
    """Reads a text. `lines` has the line of each part, by its path such as `turns[3].drawn`."""

    def __init__(self, text: str) -> None:
        self._title = ""
        self._fields: dict[str, str] = {}
        self._turns: list[Turn] = []
        self._names: tuple[str, ...] = ()
        self._strangers: dict[int, str] = {}
        """By line, the names that `names` does not list. The rules say which seat each has."""
        self.lines: dict[str, int] = {}
        self._headings: list[tuple[int, str]] = []
        for number, line in enumerate(lines_of(checked_type(text, "", str)), 1):
            try:
                self._read(line, number)
            except InputError as error:
                raise NotationError(f"line {number}", str(error)) from None

    def _read(self, whole_line: str, number: int) -> None:
        has_start = "hand" in self._fields and "enemy" in self._fields
        seat, rest = split_name(whole_line, self._names * has_start)
        if seat is not None:  # Whatever the name is, the rest of the line is read without it.
            rest = f"partner {seat}: {rest}"
        elif not self._turns and not _TITLE.match(rest.strip()):
            rest = self._take_names(rest, number)
        line = _content(rest)
        if not line.strip("-=*_ ") or line.startswith("```"):
            return
        if "lost" in self.lines:
            raise NotationError("", f"nothing may follow 'lost', but {quoted(line)} does")
        if not self._turns and (title := _TITLE.match(rest.strip())):
            self._title = checked_title(title[1])
        elif not self._turns and self._is_start(line):
            self._read_start(line, number)
        elif _LOST.fullmatch(without_numbering(line)):
            self.lines["lost"] = number
        elif "hand" in self._fields or "enemy" in self._fields:
            self._read_turns(line, number)
        else:  # Free text above the start is a heading.
            _check_heading(line)
            self._headings.append((number, line))
            self._title = self._title or checked_title(_uncommented(whole_line))

    def fields(self) -> dict[str, Any]:
        """The arguments of a `Record`."""
        for key in ("hand", "enemy"):
            if key not in self._fields:
                raise self._lacking(key)
        start, first_player = self._start(), int(self._fields.get("first_player", 0))
        if self._names and "players" not in self._fields:
            start = replace(start, players=len(self._names))
        if any(all(map(is_discard, pair)) for pair in pairwise(self._turns)):
            self._join_payments(start, first_player)
        if self._strangers:
            self._seat_strangers(start, first_player)
        if len(self._names) > start.players > 0:
            reason = f"lists {len(self._names)} players, but players={start.players}"
            raise NotationError(f"line {self.lines['names']}", f"names: {reason}")
        return {
            "start": start,
            "first_player": first_player,
            "turns": tuple(self._turns),
            "lost": "lost" in self.lines,
            "title": self._title,
            "names": self._names,
        }

    def _take_names(self, line: str, number: int) -> str:
        """Returns the rest of the line."""
        listed, rest = split_names(line)
        if listed is None:
            return line
        if "names" in self.lines:
            raise NotationError("", "the field 'names' is given twice")
        self._names, self.lines["names"] = checked_names(read_names(listed), MAX_PLAYERS), number
        return rest

    def _seat_strangers(self, start: Position, first_player: int) -> None:
        try:
            moment: Moment | None = Moment(start, first_player)
        except InputError:  # A fault of the start, which is named when the record is used.
            return
        names = [given_name(seat, self._names) for seat in range(start.players)]
        names += self._names[start.players :]
        for at, turn in enumerate(self._turns):
            line = self.lines[f"turns[{at}]"]
            if name := self._strangers.get(line):
                if moment and seat_named(name, names) is None:
                    if mover := names[moment.seat]:
                        reason = f"it is {mover}'s move here, and {quoted(name)} has no seat so far"
                        raise NotationError(f"line {line}", reason)
                    names[moment.seat] = name
                self._turns[at] = replace(turn, seat=seat_named(name, names))
            moment = moment and after(moment, self._turns[at])
        self._names = tuple(names)

    def _start(self) -> Position:
        texts = {key: text for key, text in self._fields.items() if key not in _OWN_KEYS}
        try:
            return read_fields(texts)
        except InputError as error:
            line = self.lines.get(f"start.{error.field}", self.lines["start"])
            raise NotationError(f"line {line}", str(error)) from None

    def _join_payments(self, start: Position, first_player: int) -> None:
        try:
            wholes = list(joined(self._turns, Moment(start, first_player)))
        except InputError:  # A fault of the start, which is named when the record is used.
            return
        parts = self.lines
        self.lines = {path: line for path, line in parts.items() if not path.startswith("turns")}
        self._turns = [turn for turn, _ in wholes]
        for at, (_, indices) in enumerate(wholes):
            self.lines[f"turns[{at}]"] = parts[f"turns[{indices[0]}]"]
            last = f"turns[{indices[-1]}]"  # Any fault is in this part.
            for field in ("move", "seat", *_FACTS):
                self.lines[f"turns[{at}].{field}"] = parts.get(f"{last}.{field}", parts[last])

    def _lacking(self, key: str) -> NotationError:
        reason = "is required above the first move, as in hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
        if self._headings:
            number, line = max(self._headings, key=lambda heading: key in heading[1].lower())
            reason += f"; line {number}, {quoted(line)}, was taken as a heading"
        if line_of_start := self.lines.get("turns[0]", self.lines.get("start")):
            return NotationError(f"line {line_of_start}", f"{key}: {reason}")
        return NotationError(key, reason)

    def _is_start(self, line: str) -> bool:
        if _ASSIGNMENT.search(line):
            return "enemy" not in self._fields or not is_turn(line) or line.lower().startswith(KEYS)
        return bool(_LOOSE_FIELD.match(line))

    def _read_start(self, line: str, number: int) -> None:
        line = _LOOSE_FIELD.sub(
            lambda key: f"{key[1].replace(' ', '_')}=", re.sub("[;|]", ",", line)
        )
        self.lines.setdefault("start", number)
        for key, value in split_fields(line).items():
            if key in self._fields:
                raise NotationError("", f"the field {quoted(key)} is given twice")
            if key == "version":
                check_version(read_number(value, key), VERSION)
            elif key in _OWN_KEYS:
                checked_seat(read_number(value, key), key)
            else:
                check_field(key, value)
            self._fields[key] = value
            self.lines[key if key in _OWN_KEYS else f"start.{key}"] = number

    def _read_turns(self, line: str, number: int) -> None:
        last = self._turns[-1] if self._turns else None
        stranger, line = split_stranger(line)
        if stranger:
            (self._strangers[number],) = checked_names([stranger], 1)
        continued, turns = read_turns(line, last)
        if last is not None and continued is not None:
            for fact in _FACTS:
                if getattr(continued, fact) != getattr(last, fact):
                    self.lines[f"turns[{len(self._turns) - 1}].{fact}"] = number
            self._turns[-1] = continued
        for turn in turns:
            self.lines[f"turns[{len(self._turns)}]"] = number
            self._turns.append(turn)
        check_length(len(self._turns))


def _check_heading(line: str) -> None:
    """Raises `NotationError` for a move or a misnamed field, which must not be passed over."""
    if is_turn(line) and " the " not in line.lower() and _has_cards_in_a_move(line):
        raise NotationError("", "hand and enemy are required above the first move")
    if match := _NAME_AND_VALUE.fullmatch(without_numbering(line)):
        name, value = (group.strip() for group in match.groups() if group)
        if key := _meant_key(name.lower(), value):
            raise NotationError("", f"unknown field {quoted(name)}; did you mean {key}?")


def _has_cards_in_a_move(line: str) -> bool:
    try:
        return any(turn.move.cards for turn in read_turns(line)[1])
    except InputError:
        return False


def _meant_key(name: str, value: str) -> str | None:
    """A key that is like the name or one of its words, and that could have this value."""
    for word in (name.replace(" ", "_"), *name.split()):
        for key in get_close_matches(word, (*KEYS, "first_player"), cutoff=_LIKENESS):
            with suppress(InputError):
                check_field("players" if key == "first_player" else key, value)
                return key
    return None


def lines_of(text: str) -> list[str]:
    """As an editor counts them, which `str.splitlines` does not."""
    return re.split(r"\r\n|\r|\n", text.replace("\ufeff", ""))


def _content(line: str) -> str:
    return _uncommented(plain(line))


def _uncommented(line: str) -> str:
    return " ".join(COMMENT.sub("", line).split()).strip(_FILLER)
