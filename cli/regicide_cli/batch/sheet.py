"""Rows as CSV or JSON Lines. A file that is resumed keeps its columns, whoever saved it last."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from regicide_cli.batch.rows import MEDALS, VERDICTS, Row, StoredRow, as_text
from regicide_engine.errors import quoted

CSV, JSONL = "csv", "jsonl"
_SEPARATORS = ",;\t|"


class Sheet:
    def __init__(self, form: str) -> None:
        self._form = form
        self._columns: list[str] = list(Row._fields)
        self._separator, self._decimal_mark = ",", "."

    def header(self) -> str:
        return csv_line(self._columns, self._separator) if self._form == CSV else ""

    def line_of(self, row: Row) -> str:
        """Always one line. A column that the user added is left empty."""
        values = row._asdict()
        if self._form == JSONL:
            own = {name: values[name] for name in self._columns if name in values}
            return json.dumps(own) + "\n"
        values["label"] = as_text(row.label)
        return csv_line((self._cell(values.get(name)) for name in self._columns), self._separator)

    def read(self, lines: Iterator[str]) -> Iterator[StoredRow]:
        """Takes on their columns and style. Raises ValueError at a line that is no row."""
        try:
            if self._form == CSV and (header := next(lines, "")):
                self._read_header(header)
            for fields in self._records(lines):
                if self._form == JSONL:
                    self._columns = list(fields)
                elif "," in fields.get("fair_win_low", ""):
                    self._decimal_mark = ","
                yield _stored_row(fields)
        except (csv.Error, RecursionError, json.JSONDecodeError):
            raise ValueError(f"not valid {self._form.upper()}") from None

    def is_cut(self, line: str) -> bool:
        """Whether a last line with no line end may be just the start of a row."""
        if self._form == JSONL:
            try:
                json.loads(line)
            except (json.JSONDecodeError, RecursionError):
                return line.startswith("{") and line.count('"number"') <= 1
            return False
        if self.header().startswith(line):
            return True
        cells = next(csv.reader([line], delimiter=self._separator))
        fields = dict(zip(self._columns, cells, strict=False))
        last = [name for name in self._columns if name in Row._fields][-1]
        if last not in fields:
            return self._columns[0] != "seed" or cells[0].isdecimal()
        if last == "first_enemy":
            return fields[last] in ("", "J")
        return self._columns[-1] == "line" and fields["verdict"] == "winnable"

    def _read_header(self, line: str) -> None:
        self._separator = max(_SEPARATORS, key=line.count)
        cells = next(csv.reader([line], delimiter=self._separator, skipinitialspace=True))
        self._columns = [re.sub("[ -]", "_", cell.strip().lower()) for cell in cells]
        if missing := [name for name in StoredRow._fields if name not in self._columns]:
            raise ValueError(f"expected the header, with a column {missing[0]}")

    def _records(self, lines: Iterable[str]) -> Iterator[dict[str, Any]]:
        if self._form == JSONL:
            for value in map(json.loads, lines):
                if not isinstance(value, dict):
                    raise ValueError("expected an object in braces")
                yield value
        else:
            for cells in csv.reader(lines, delimiter=self._separator, skipinitialspace=True):
                yield dict(zip(self._columns, cells, strict=False))

    def _cell(self, value: object) -> object:
        if isinstance(value, float):
            return str(value).replace(".", self._decimal_mark)
        return json.dumps(value) if isinstance(value, bool) else value


def csv_line(cells: Iterable[object], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerow(cells)
    return text.getvalue()


def _stored_row(fields: Mapping[str, object]) -> StoredRow:
    values: list[Any] = []
    for name, kind in StoredRow.__annotations__.items():
        if name not in fields:
            raise ValueError(f"has no {name}")
        text = "" if fields[name] is None else str(fields[name]).strip()
        try:
            values.append(_value(text, kind))
        except (ValueError, KeyError):
            raise ValueError(f"{name} cannot be {quoted(text)}") from None
    row = StoredRow._make(values)
    if row.verdict not in VERDICTS or (row.medal in MEDALS) != (row.verdict == "winnable"):
        raise ValueError(f"{quoted(row.verdict)} with the medal {quoted(row.medal)} is no result")
    if not 0 <= row.fair_gold <= row.fair_wins <= row.fair_games:
        raise ValueError("its games do not add up")
    return row


def _value(text: str, kind: type) -> object:
    if kind is bool:
        return {"true": True, "false": False}[text.lower()]
    return int(re.sub(r"[.,]0{1,2}$|^'", "", text)) if kind is int else text
