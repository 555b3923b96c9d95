"""A file of deals or stdin, of any length and however it was saved."""

import argparse
import itertools
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from regicide_cli.files import sources
from regicide_cli.flags.deal_flags import fill_from_field
from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_engine.deal import Deal, check_jesters, rounding_note
from regicide_engine.dealfile import read_entries
from regicide_engine.dealfile.entry import LONGEST_ENTRY, Entry, is_blank, is_comment
from regicide_service.decoding import decoded
from regicide_solver.analysis import Conditions

LONGEST_LINE = 1 << 22
"""In characters. Only JSON has lines of more than `LONGEST_ENTRY`."""
MOST_BAD_ENTRIES, MOST_BAD_TEXT = 1000, 100_000
"""With no good deal among them. Bad text is slow to read, since its fault has to be found."""
MOST_PIPED_BYTES = 1 << 30
"""A pipe is copied to a temporary file, since a batch reads its deals more than once."""
_BLOCK = 1 << 16
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOTHING = "holds no deal: expected a seed, a list of cards, or a table with a header row"


class DealFile:
    def __init__(self, name: str, file: IO[bytes]) -> None:
        self._name = name
        self._text = decoded(file)
        self._count = self.strays = 0
        """All entries, and those among them that could not be split into fields."""
        self._notes: list[str] = []
        self._noted: set[str] = set()
        self._ruling: Entry | None = None
        """The deal whose house rules apply: the first good one, or the one that was picked."""
        self._first_error = ""
        self._bad_entries = self._bad_text = 0
        for entry in self._read(self._measured(self.lines()), self._notes.append):
            self._count += 1
            self.strays += bool(entry.fault)
            self._weigh(entry)
        if not self._count:
            raise InputError(name, _NOTHING)

    def __len__(self) -> int:
        return self._count

    def entries(self) -> Iterator[Entry]:
        return self._read(self.lines(), lambda _: None)

    def deal_for(self, entry: Entry, table: Conditions) -> Deal:
        """As `deal_of`, with the Jesters that this table needs."""
        deal = self.deal_of(entry, table.players)
        try:
            check_jesters(deal, table.players, table.rules)
        except InputError as error:
            raise InputError(f"{self._name}, line {entry.line}", str(error)) from None
        return deal

    def deal_of(self, entry: Entry, players: int = 1) -> Deal:
        """Notes the first deal that may have lost a pile, and the first with a rounded seed."""
        try:
            deal = entry.deal(is_solo=players == 1)
        except InputError as error:
            raise InputError(f"{self._name}, {error.field}", error.reason) from None
        if self._ruling and sorted(entry.house_rules) != sorted(self._ruling.house_rules):
            reason = f"has other house rules than line {self._ruling.line}; give it its own batch"
            raise InputError(f"{self._name}, line {entry.line}", reason)
        notes = {"a rounded seed": rounding_note(deal.seed)}
        if (deal.tavern is None) != (deal.castle is None):
            pile = "castle" if deal.tavern else "tavern"
            notes["one pile"] = f"no {pile} is given, so it follows from the seed"
        for kind, note in notes.items():
            if note and kind not in self._noted:
                self._noted.add(kind)
                others = f"; later deals with {kind} are not noted" * (self._count > 1)
                progress.say(f"{self._name}, line {entry.line}: {note}{others}")
        return deal

    def pick(self, number: int | None, flag: str, players: int | None = None) -> tuple[Deal, str]:
        """With its label. They count from 1 at the top; an only deal needs no number."""
        if number is None and len(self) - self.strays <= 1:
            entry = max(self.entries(), key=lambda entry: entry.fault != "")  # A stray, if any.
        elif number is not None and 1 <= number <= len(self):
            entry = next(itertools.islice(self.entries(), number - 1, None))
        elif number is None:
            raise InputError(flag, f"is needed, since {self._name} has {len(self):,} deals")
        else:
            raise InputError(flag, f"must be from 1 to {len(self):,}, to choose from {self._name}")
        self._ruling = entry
        deal = self.deal_of(entry, players or 1)
        self.say_what_was_passed_over()
        return deal, entry.label

    def fill_flags(self, args: argparse.Namespace) -> None:
        """The file's house rules count as flags."""
        if self._ruling:
            try:
                fill_from_field(args, self._ruling.house_rules)
            except InputError as error:
                place = f"{self._name}, line {self._ruling.line}"
                raise InputError(place, f"house_rules: {error}") from None

    def say_what_was_passed_over(self) -> None:
        for note in self._notes:
            progress.say(f"{self._name}, {note}")

    def lines(self) -> Iterator[str]:
        """From the start. Only the latest reading may go on."""
        self._text.seek(0)
        for number, line in enumerate(iter(lambda: self._text.readline(LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                advice = "put each deal on a line of its own"
                raise InputError(f"line {number}", f"is too long: the limit is 4 MiB; {advice}")
            yield line.removesuffix("\n").replace("\ufeff", "")

    def _read(self, lines: Iterator[str], note: Callable[[str], None]) -> Iterator[Entry]:
        try:
            yield from read_entries(lines, note)
        except InputError as error:
            raise InputError(f"{self._name}, {error.field}", error.reason) from None

    def _measured(self, lines: Iterator[str]) -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if self._bad_text > MOST_BAD_TEXT:
                reason = f"{MOST_BAD_TEXT:,} characters with no good deal end here"
                raise InputError(f"line {number}", reason + self._first_error)
            if not (is_blank(line) or is_comment(line)):
                self._bad_text += min(len(line), LONGEST_ENTRY)
            yield line

    def _weigh(self, entry: Entry) -> None:
        try:
            entry.deal(is_solo=False)
            self._ruling = self._ruling or entry
            self._bad_entries, self._bad_text, self._first_error = 0, 0, ""
        except InputError as error:
            self._bad_entries += 1
            self._first_error = self._first_error or f"; the first fault is at {error}"
        if self._bad_entries > MOST_BAD_ENTRIES:
            reason = f"has more than {MOST_BAD_ENTRIES:,} bad deals in a row"
            raise InputError(self._name, reason + self._first_error)


@contextmanager
def opened(source: str) -> Iterator[DealFile]:
    name = sources.name_of(source)
    with ExitStack() as stack:
        with sources.opened(source) as file:
            if (block := file.read(_BLOCK)).startswith(_WORKBOOK_MARKS):
                raise InputError(name, "is a workbook or an archive; save the sheet as CSV")
            sources.checked_text(name, block)
            if source != sources.STDIN and Path(source).is_file():
                kept: IO[bytes] = stack.enter_context(Path(source).open("rb"))
            else:
                kept = stack.enter_context(tempfile.TemporaryFile())
                _copy(name, itertools.chain([block], iter(lambda: file.read(_BLOCK), b"")), kept)
            deals = DealFile(name, kept)
        yield deals


def _copy(name: str, blocks: Iterator[bytes], copy: IO[bytes]) -> None:
    for block in blocks:
        if copy.tell() >= MOST_PIPED_BYTES:
            raise InputError(name, "is too long for a pipe: the limit is 1 GiB; give it as a file")
        try:
            copy.write(block)
            copy.flush()
        except OSError as error:
            with suppress(OSError):  # Closing repeats the write.
                copy.close()
            reason = f"cannot be copied to {tempfile.gettempdir()}: {error.strerror}"
            raise InputError(name, f"{reason}; give it as a file") from None
