"""Deals as a spreadsheet saves them: a header, and then a row for each."""

import csv
import itertools
import re
from collections.abc import Callable, Iterator

from regicide_engine.dealfile import names
from regicide_engine.dealfile.entry import (
    HAND_SIZE,
    Entry,
    Lines,
    count_cards,
    is_blank,
    is_comment,
)
from regicide_engine.dealfile.names import CARD_FIELDS, DEAL_FIELDS, advice, meant_field
from regicide_engine.errors import quoted
from regicide_engine.kernel.constants import ENEMIES, FIRST_JESTER, SUITS

Note = Callable[[str], None]

_SPACES = " "
_SEPARATORS = ("\t", ";", ",", "|", _SPACES)
_COLUMNS = names.FIELDS | {"id": "label", "deal": "label", "game": "label", "seeds": "seed"}
_ANY_COLUMN = re.compile("|".join(_COLUMNS), re.IGNORECASE)
_HASHED_CELL = re.compile(r'\s*(?:"#|#[^\s#])')
"""Not a comment, but a label such as `#1` or `"# 1"`, or a spreadsheet's `#REF!`."""
_TOTAL = re.compile("(?:grand )?totals?:?|sum", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D*)([0-9]{1,3})")
_BAD_QUOTES = "its quotes do not pair up, or a cell is too long"
_MOST_LINES_IN_A_ROW = 60
_LONGEST_CARD = len("queen of diamonds")


class Header:
    def __init__(self, separator: str, headings: list[str]) -> None:
        self.separator, self.headings = separator, headings
        self.columns: list[str | None] = []
        """The field that each fills."""
        for heading in headings:  # Cards go on under an empty heading, one to a cell.
            goes_on = not heading and self.columns and self.columns[-1] in CARD_FIELDS
            self.columns.append(self.columns[-1] if goes_on else _column(heading))
        runs = _numbered_runs(headings)
        spare, self._fault = {"", *itertools.chain(*runs)}, _disorder(runs)
        self.unused = [at for at, h in enumerate(headings) if not (self.columns[at] or h in spare)]
        """The columns with an unknown heading. Unnamed or numbered ones may hold cards."""

    def entry(self, number: int, cells: list[str]) -> Entry:
        columns, entry, spare = list(self.columns), Entry(number), []
        if (extra := len(cells) - len(columns)) > 0 and any(cells[-extra:]):
            # The separator also splits the cards, so only their order tells the piles apart.
            lists = [at for at, name in enumerate(columns) if name in CARD_FIELDS]
            if not lists or any(columns[at] == "hand" != columns[lists[0]] for at in lists):
                return Entry(number, fault=f"has more cells than the header's {len(columns)}")
            first, last = lists[0], lists[-1]
            columns[first], span = "cards", slice(first, last + 1 + extra)
            cards = "\n".join(cell for cell in cells[span] if not cell.startswith("# "))
            cells[span] = [cards, *[""] * (last - first)]
        for at, (name, cell) in enumerate(zip(columns, cells, strict=False)):
            if name and not (name == "label" and count_cards(cell) >= ENEMIES):
                entry.add(name, cell, number)
            elif at not in self.unused and count_cards(cell):
                spare.append(cell)
        if sum(map(count_cards, spare)) >= ENEMIES:
            entry.add("cards", ",".join(spare), number)
        if not entry.fields.keys().isdisjoint(CARD_FIELDS):
            entry.fault = self._fault
        if not {"verdict", "seed", "tavern", "castle"} <= set(self.headings):  # A batch's rows.
            unused = [(self.headings[at], cells[at]) for at in self.unused if at < len(cells)]
            entry.fault = next(self._losses(entry, unused), entry.fault)
        return entry

    def _losses(self, entry: Entry, unused: list[tuple[str, str]]) -> Iterator[str]:
        """The cells that are not used, but may be a part that the row's deal lacks."""
        given = sum(count_cards(entry.fields.get(name, "")) for name in CARD_FIELDS)
        for heading, cell in unused:
            meant, cards = meant_field(heading), _cards_in(cell)
            is_pile = meant in CARD_FIELDS or cards >= HAND_SIZE or 0 < given < SUITS
            if meant == "seed" and "seed" not in self.columns and re.match("['+]?[0-9]", cell):
                yield f"the unknown column {quoted(heading)} holds a number; {advice(heading)}"
            elif cards and is_pile and given < FIRST_JESTER:
                yield f"the unknown column {quoted(heading)} holds cards; {advice(heading)}"


def read_header(line: str) -> Header | None:
    """None unless the line names two or more columns, and one of them gives a deal."""
    for separator in _SEPARATORS if _ANY_COLUMN.search(line) else ():
        cells = _cells(line, separator) or []
        known = [_column(cell) for cell in cells if cell]
        is_header = len(known) >= 2 and _give_a_deal(cells)
        if is_header and (all(known) or (separator != _SPACES and _has_only_names(cells))):
            return Header(separator, cells)
    return None


def table_entries(header: Header, start: int, lines: Lines, note: Note) -> Iterator[Entry]:
    """A deal is a row, or runs down its columns with one card to a cell."""
    column: Entry | None = None
    for entry in _row_entries(header, start, lines, note):
        lists = [text for name, text in entry.fields.items() if name in CARD_FIELDS]
        if not lists and any(
            _TOTAL.fullmatch(entry.fields.get(n, "")) for n in ("label", "version")
        ):
            note(f"line {entry.line}: taken as a row of totals")
            continue
        is_short = bool(lists) and all(len(text) <= _LONGEST_CARD for text in lists)
        if column and is_short and len(lists) == len(entry.fields):
            for piece in entry.pieces:
                column.add(*piece)
            if entry.fault and not column.fault:
                column.line, column.fault = entry.line, entry.fault
            continue
        if column:
            yield column
        column = entry if is_short else None
        if not is_short:
            yield entry
    if column:
        yield column


def _row_entries(header: Header, start: int, lines: Lines, note: Note) -> Iterator[Entry]:
    """A header may come again, as it does where files were joined."""
    _note_unused(header, start, note)
    for number, row in _rows(lines, header.separator):
        if is_blank(row):
            continue
        cells = _cells(row, header.separator)
        entry = header.entry(number, cells) if cells else Entry(number, fault=_BAD_QUOTES)
        if is_comment(row) and not ((entry.has_deal or entry.fault) and _HASHED_CELL.match(row)):
            if entry.has_deal and len(cells or ()) >= len(header.columns):
                note(f"line {number}: taken as a comment; if it is a deal, take out its #")
        elif not re.search("[0-9]", entry.fields.get("seed", "")) and (again := read_header(row)):
            if again.headings != header.headings:
                _note_unused(again, number, note)
            header = again
        else:
            yield entry


def _note_unused(header: Header, number: int, note: Note) -> None:
    if header.unused:
        headings = ", ".join(quoted(header.headings[at]) for at in header.unused)
        note(f"line {number}: columns not used: {headings}")


def _rows(lines: Lines, separator: str) -> Lines:
    """A quoted cell may span lines, but a quote that is never closed takes in no others."""
    ahead: list[tuple[int, str]] = []
    while line := (ahead.pop(0) if ahead else next(lines, None)):
        number, row = line
        if row.count('"') % 2 and _cells(row, separator) is None:
            ahead += itertools.islice(lines, _MOST_LINES_IN_A_ROW - len(ahead))
            ends = (n for n, (_, text) in enumerate(ahead, 1) if text.count('"') % 2)
            span = next(ends, 0)
            whole = "\n".join([row, *(text for _, text in ahead[:span])])
            if _cells(whole, separator) is not None:
                row, ahead = whole, ahead[span:]
        yield number, row


def _cells(row: str, separator: str) -> list[str] | None:
    if separator == _SPACES:
        row = row.strip()
        if "  " in row:
            return re.split(" {2,}", row)
    tidy = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', row) if separator != _SPACES else row
    try:
        cells = next(csv.reader([tidy], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return [cell.strip() for cell in cells]


def _column(heading: str) -> str | None:
    """`Tavern (top first)`, `tavern_12` and `Deal seed` are all understood."""
    words = names.WORD.findall(name := re.sub(names.REMARK, "", heading.lower()))
    if words == ["house", "rules"]:
        return "house_rules"
    if len(words) > 2 or re.search(r"[:=] *[^ ]|\(\w", name):
        return None
    named = [_COLUMNS[word] for word in words if word in _COLUMNS]
    if len(words) == 2 and len(named) == 1 and not set(words) & {"order", "number", "no"}:
        return None
    return min(named, key=("label", "cards").__contains__, default=None)


def _give_a_deal(headings: list[str]) -> bool:
    """Misnamed columns count too, so that the slip can be named."""
    columns = set(map(_column, headings))
    if not columns.isdisjoint(DEAL_FIELDS):
        return True
    short = [heading for heading in headings if len(heading.split()) <= 2]
    if "label" in columns and "seed" in map(names.misspelt_field, short):
        return True
    return sum(meant_field(heading) in DEAL_FIELDS for heading in short) >= 2


def _numbered_runs(headings: list[str]) -> list[list[str]]:
    """Headings such as `Card 1` to `Card 52`, grouped by what comes before the number."""
    runs: dict[str, list[str]] = {}
    for heading in headings:
        if match := _NUMBERED.fullmatch(heading):
            runs.setdefault(match[1].lower(), []).append(heading)
    return [run for run in runs.values() if len(run) >= SUITS]


def _disorder(runs: list[list[str]]) -> str:
    """Cards are read from left to right, so numbered headings must not say otherwise."""
    unnamed = [run for run in runs if _column(run[0]) is None]
    for run in unnamed[1:]:
        if len(run) == HAND_SIZE and len(unnamed[0]) > ENEMIES:
            return f"the columns from {quoted(run[0])} may be the hand; if so, name them hand"
    for run in runs:
        numbers = [int(re.sub("[^0-9]", "", heading)) for heading in run]
        for at in range(1, len(run) if len(set(numbers)) == len(run) >= HAND_SIZE else 0):
            if numbers[at] < numbers[at - 1]:
                return f"the column {quoted(run[at])} comes after {quoted(run[at - 1])}; sort them"
    return ""


def _has_only_names(cells: list[str]) -> bool:
    """Unlike `seed,7` or `tavern,2C,6S`, which give a field's value."""
    first, second, *_ = filter(None, cells)
    gives_value = _column(first) is not None and (second[0].isdigit() or count_cards(second))
    return not gives_value and not any(re.search("[:=] *[^ ]", cell) for cell in cells)


def _cards_in(cell: str) -> int:
    """A column of moves has many cards too."""
    is_other = cell.startswith(("play ", "flip ")) or not re.search("[^0-9.:]", cell)
    return 0 if is_other else count_cards(cell)
