"""Deals as a spreadsheet saves them: a header, and then a row for each."""

import csv
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from regicide_engine.dealfile.entry import (
    CARD_FIELDS,
    FIELDS,
    Entry,
    count_cards,
    is_blank,
    is_comment,
)
from regicide_engine.kernel.constants import ENEMIES

_SPACES = " "
_SEPARATORS = ("\t", ";", ",", "|", _SPACES)
_COLUMNS = FIELDS | {"id": "label", "deal": "label", "game": "label", "seeds": "seed"}
_ANY_COLUMN = re.compile("|".join(_COLUMNS), re.IGNORECASE)
_HASHED_CELL = re.compile(r'[\s"]*#[^\s#]')
"""Not a comment, but a label such as `#1` or a spreadsheet's `#REF!`."""
_TOTAL = re.compile("(?:grand )?totals?:?|sum", re.IGNORECASE)
_MOST_LINES_IN_A_ROW = 60
_LONGEST_CARD = len("queen of diamonds")


@dataclass(frozen=True, slots=True)
class Header:
    separator: str
    columns: tuple[str | None, ...]
    """The field that each fills."""
    ignored: tuple[str, ...]

    @staticmethod
    def read(line: str) -> "Header | None":
        """None unless the line names two or more columns, and one of them gives a deal."""
        for separator in _SEPARATORS if _ANY_COLUMN.search(line) else ():
            cells = _cells(line, separator) or []
            known = [_column(cell) for cell in cells if cell]
            if len(known) < 2 or set(known) <= {None, "label", "version"}:
                continue
            if None in known and (separator == _SPACES or not _has_only_names(cells)):
                continue
            columns: list[str | None] = []
            for cell in cells:  # Cards go on under an empty heading, one to a cell.
                goes_on = not cell and columns and columns[-1] in CARD_FIELDS
                columns.append(columns[-1] if goes_on else _column(cell))
            ignored = tuple(cell for cell in cells if _column(cell) is None and cell[-1:].isalpha())
            return Header(separator, tuple(columns), ignored)
        return None

    def entry(self, number: int, row: str) -> Entry:
        cells = _cells(row, self.separator)
        if cells is None:
            return Entry(number, fault="its quotes do not pair up, or a cell is too long")
        columns = self.columns
        if any(cells[len(columns) :]):  # The separator also splits the cards.
            lists = [place for place, name in enumerate(columns) if name in CARD_FIELDS]
            if not lists:
                return Entry(number, fault=f"has more cells than the header's {len(columns)}")
            after = columns[lists[-1] + 1 :]
            spread = len(cells) - lists[0] - len(after)
            columns = (*columns[: lists[0]], *["cards"] * spread, *after)
        entry, others = Entry(number), []
        for name, cell in zip(columns, cells, strict=False):
            if name is None or (name == "label" and count_cards(cell) >= ENEMIES):
                others += [cell] if _lists_cards(cell) else []
            else:
                entry.add(name, cell)
        if sum(map(count_cards, others)) >= ENEMIES:  # Whatever their heading, these are meant.
            entry.add("cards", ",".join(others))
        return entry


def table_entries(
    header: Header, lines: Iterator[tuple[int, str]], note: Callable[[str], None]
) -> Iterator[Entry]:
    """A deal is a row, or runs down its columns with one card to a cell."""
    column: Entry | None = None
    for entry in _row_entries(header, lines):
        lists = [text for name, text in entry.fields.items() if name in CARD_FIELDS]
        if not lists and _TOTAL.fullmatch(entry.fields.get("label", "")):
            note(f"line {entry.line}: taken as a row of totals")
            continue
        is_short = bool(lists) and all(len(text) <= _LONGEST_CARD for text in lists)
        if column and is_short and len(lists) == len(entry.fields):
            for name, text in entry.fields.items():
                column.add(name, text)
            continue
        if column:
            yield column
        column = entry if is_short else None
        if not is_short:
            yield entry
    if column:
        yield column


def _row_entries(header: Header, lines: Iterator[tuple[int, str]]) -> Iterator[Entry]:
    """A header may come again, as it does where files were joined."""
    for number, row in _rows(lines, header.separator):
        if is_blank(row):
            continue
        entry = header.entry(number, row)
        if is_comment(row) and not (entry.has_deal and _HASHED_CELL.match(row)):
            continue
        if not re.search("[0-9]", entry.fields.get("seed", "")) and (again := Header.read(row)):
            header = again
        else:
            yield entry


def _rows(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[tuple[int, str]]:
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
    words = re.findall(r"[^\W\d_]+", re.sub(r"\([^()]*\)", "", heading.lower()))
    if len(words) > 2 or re.search("[:=] *[^ ]", heading):
        return None
    named = [_COLUMNS[word] for word in words if word in _COLUMNS]
    if len(words) == 2 and len(named) == 1 and not set(words) & {"order", "number", "no"}:
        return None
    return min(named, key=("label", "cards").__contains__, default=None)


def _has_only_names(cells: list[str]) -> bool:
    """Unlike `seed,7` or `tavern,2C,6S`, which give a field's value."""
    first, second, *_ = filter(None, cells)
    gives_value = _column(first) is not None and (second[0].isdigit() or count_cards(second))
    return not gives_value and not any(re.search("[:=] *[^ ]", cell) for cell in cells)


def _lists_cards(cell: str) -> bool:
    """The `line` column of a batch's output has many cards too, but as moves."""
    return not cell.startswith(("play ", "flip ")) and count_cards(cell) > 0
