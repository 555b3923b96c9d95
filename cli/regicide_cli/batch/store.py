"""The file of a batch's rows. It is only ever added to, in the style that it was last saved in."""

import io
import itertools
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import filelock

from regicide_cli.batch.rows import Row, StoredRow
from regicide_cli.batch.sheet import Sheet
from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_engine.dealfile.entry import is_blank
from regicide_service.decoding import decoded

_START_AGAIN = "choose another --out, or add --force to start again"
_LONGEST_LINE = 1 << 16
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


class Store:
    """Changes nothing until `start`, so that a refused run leaves the file as it was."""

    def __init__(self, path: Path, file: IO[bytes], sheet: Sheet) -> None:
        self._path, self._file, self._sheet = path, file, sheet
        self._encoding, self._line_end = "utf-8", "\n"
        self._kept_bytes, self._lacks_line_end = 0, False
        self._line_number, self._line = 0, ""

    def earlier_rows(self) -> Generator[StoredRow, None, None]:
        """Must be read to the end before `start`. Only a line that a kill cut short is left out."""
        text = decoded(self._file)
        text.reconfigure(newline="")
        try:
            yield from self._read(self._lines(text))
        finally:
            text.detach()

    def start(self) -> None:
        """Drops all that `earlier_rows` did not keep."""
        self._file.truncate(self._kept_bytes)

    def append(self, rows: Sequence[Row]) -> None:
        text = "\n" * self._lacks_line_end + self._sheet.header() * (not self._kept_bytes)
        text += "".join(map(self._sheet.line_of, rows))
        try:
            data = text.replace("\n", self._line_end).encode(self._encoding)
            self._kept_bytes += self._file.write(data)
            self._file.flush()
        except OSError as error:
            advice = "its rows so far are kept, and the same command resumes"
            raise OSError(f"{self._path} cannot be saved: {error.strerror}; {advice}") from None
        self._lacks_line_end = False

    def _read(self, lines: Iterator[str]) -> Iterator[StoredRow]:
        first, is_cut = next(lines, ""), False
        if not first.endswith(("\r", "\n")) and self._sheet.header().startswith(first):
            self._lacks_line_end = False
            return
        self._line_end = first[len(first.rstrip("\r\n")) :] or "\n"
        try:
            for row in self._sheet.read(itertools.chain([first], lines)):
                is_cut = self._lacks_line_end and self._sheet.is_cut(self._line)
                if not is_cut:
                    yield row
        except ValueError as error:
            if not (is_cut := self._lacks_line_end and self._sheet.is_cut(self._line)):
                raise refusal(self._path, f"line {self._line_number}: {error}") from None
        self._find_end(is_cut)

    def _lines(self, text: io.TextIOWrapper) -> Iterator[str]:
        while line := text.readline(_LONGEST_LINE):
            self._line_number += 1
            if len(line) == _LONGEST_LINE:
                raise refusal(self._path, f"line {self._line_number} is too long for a row")
            self._line, self._lacks_line_end = line, not line.endswith(("\r", "\n"))
            if not is_blank(line):
                yield line.replace("\ufeff", "")

    def _find_end(self, is_cut: bool) -> None:
        self._file.seek(0)
        start = self._file.read(4)
        starts = (e for e in _WIDE_ENCODINGS for c in '\ufeffs"{' if start.startswith(c.encode(e)))
        self._encoding = next(starts, "utf-8")
        self._kept_bytes = self._file.seek(0, io.SEEK_END)
        if is_cut:
            progress.say(f"{self._path}, line {self._line_number}: cut short, so it is made again")
            tail_start = self._file.seek(max(0, self._kept_bytes - 4 * _LONGEST_LINE))
            tail, ends = self._file.read(), [end.encode(self._encoding) for end in "\r\n"]
            kept = max(len(tail) - len(tail.rpartition(end)[2]) for end in ends)
            self._kept_bytes, self._lacks_line_end = tail_start + kept, False


def refusal(path: Path, reason: str) -> InputError:
    return InputError(str(path), f"{reason}; {_START_AGAIN}")


@contextmanager
def opened(path: Path, sheet: Sheet) -> Iterator[Store]:
    """Only one run at a time may have it."""
    try:
        file = path.open("a+b")
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
    try:
        with suppress(OSError):  # Some network file systems have no locks.
            if not filelock.lock_descriptor(file.fileno(), blocking=False):
                raise InputError(str(path), "is being written by another run")
        yield Store(path, file, sheet)
    finally:
        with suppress(OSError):  # It would only repeat a write that has failed.
            file.close()
