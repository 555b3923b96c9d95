"""A file of deals or stdin, of any length and however it was saved."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from regicide_cli.files import sources
from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_engine.deal import Deal
from regicide_engine.dealfile import read_entries
from regicide_engine.dealfile.entry import Entry
from regicide_server.decoding import decoded

LONGEST_LINE = 1 << 22
MOST_PIPED_BYTES = 1 << 30
"""A pipe is copied to a temporary file, since a batch reads its deals more than once."""
_BLOCK = 1 << 16
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOTHING = "holds no deal: expected a seed, a list of cards, or a table with a header row"
_ONLY_NOTE = "; later deals with one pile are not noted"


class DealFile:
    def __init__(self, name: str, file: IO[bytes]) -> None:
        self._name = name
        self._text = decoded(file)
        self._count = self.strays = 0
        """All entries, and those among them that could not be split into fields."""
        self._notes: list[str] = []
        self._noted_a_lone_pile = False
        for entry in self.entries(self._notes.append):
            self._count += 1
            self.strays += bool(entry.fault)
        if not self._count:
            raise InputError(name, _NOTHING)

    def __len__(self) -> int:
        return self._count

    def entries(self, note: Callable[[str], None] = lambda _: None) -> Iterator[Entry]:
        return read_entries(self.lines(), note)

    def deal_of(self, entry: Entry) -> Deal:
        """The first deal with only one pile is noted, since the other may have gone astray."""
        try:
            deal = entry.deal()
        except InputError as error:
            raise InputError(f"{self._name}, {error.field}", error.reason) from None
        if (deal.tavern is None) != (deal.castle is None) and not self._noted_a_lone_pile:
            self._noted_a_lone_pile = True
            pile, others = "castle" if deal.tavern else "tavern", self._count > 1
            reason = f"no {pile} is given, so it follows from the seed"
            progress.say(f"{self._name}, line {entry.line}: {reason}{_ONLY_NOTE * others}")
        return deal

    def say_what_was_passed_over(self) -> None:
        for note in self._notes:
            progress.say(f"{self._name}, {note}")

    def lines(self) -> Iterator[str]:
        """From the start. Only the latest reading may go on."""
        self._text.seek(0)
        for number, line in enumerate(iter(lambda: self._text.readline(LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                raise InputError(f"{self._name}, line {number}", "is too long for a line")
            yield line.removesuffix("\n").replace("\ufeff", "")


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
                while kept.write(block):
                    if kept.tell() > MOST_PIPED_BYTES:
                        raise InputError(name, "is too long for a pipe; give it as a file")
                    block = file.read(_BLOCK)
            deals = DealFile(name, kept)
        yield deals
