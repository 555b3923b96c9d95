"""A record with the text that it was read from, for errors that name a line and for editing."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest

from regicide_engine.errors import InputError
from regicide_engine.record.names import split_names
from regicide_engine.record.notation import COMMENT, Reader, lines_of
from regicide_engine.record.record import Record
from regicide_engine.record.turn_notation import split_name

_VERSION_1 = re.compile(r"(?<=version)(\W+)1\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class WrittenRecord:
    """A record, and where in its text each part stands."""

    record: Record
    text: str
    lines: dict[str, int]
    """By the path of a field, such as `start.hand`, `turns[3]` or `turns[3].drawn`."""

    def located(self, error: InputError) -> InputError:
        """The error with a line in place of its path into the record."""
        path = error.field
        while path and path not in self.lines:
            path = path[: max(path.rfind("."), path.rfind("["), 0)]
        if not path:  # The fault is in how the record ends.
            return type(error)(f"line {max(self.lines.values())}", str(error))
        name = "" if path.startswith("turns") else f"{error.field.removeprefix('start.')}: "
        return type(error)(f"line {self.lines[path]}", name + error.reason)

    def rewritten(self, record: Record) -> str:
        """The text of another record, with every line that still holds and every comment kept."""
        old, lines = self.record, lines_of(self.text.rstrip())
        kept, cut = 0, 0
        if replace(old, turns=record.turns, lost=record.lost) == record:
            pairs = enumerate(zip_longest(old.turns, record.turns))
            kept = next((at for at, (was, now) in pairs if was != now), len(old.turns))
            kept, cut = self._cut_before(kept)
        if record.version > 1 and (line := self.lines.get("version")):
            lines[line - 1] = _VERSION_1.sub(rf"\g<1>{record.version}", lines[line - 1], count=1)
        unnamed = (split_name(split_names(line)[1], old.names)[1] for line in lines[cut:])
        comments = [match[0] for line in unnamed if (match := COMMENT.search(line))]
        fresh = lines_of(str(record))
        fresh = fresh[len(fresh) - record.lost - len(record.turns) + kept :] if cut else fresh
        return "\n".join([*lines[:cut], *comments, *fresh])

    def _cut_before(self, turn: int) -> tuple[int, int]:
        """The most turns, up to this one, that have lines to themselves, and how many lines."""
        end = self.lines.get("lost", len(lines_of(self.text.rstrip())) + 1)
        while True:
            line = self.lines.get(f"turns[{turn}]", end)
            earlier = f"turns[{turn - 1}]"
            if all(at < line for path, at in self.lines.items() if path.startswith(earlier)):
                return turn, line - 1
            turn -= 1


def parse_record(text: str) -> WrittenRecord:
    """The record that `text` describes. Whether it keeps the rules is not checked here."""
    reader = Reader(text)
    return WrittenRecord(Record(**reader.fields()), text, reader.lines)
