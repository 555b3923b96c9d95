"""A file that a long run adds lines to: a batch's rows, the arena's games or a list of deals."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path

from filelock import FileLock, Timeout

from regicide_cli.files.saving import check_target
from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_engine.dealfile.entry import is_blank
from regicide_service.decoding import decoded

_LONGEST_LINE = 1 << 16


class Store:
    """It keeps the encoding and the line ends that it was last saved with.

    Nothing changes until the first `add`, which drops whatever `lines` has not read.
    """

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self.path, self._stack = path, stack
        self.line_number = self._size = 0
        self._encoding, self._line_end = "utf-8", "\n"
        self._lacks_line_end = False

    def lines(self, is_cut: Callable[[str], bool]) -> Iterator[str]:
        """Those that are not blank. `is_cut` judges a last line that has no line end."""
        if not self.path.exists():
            return
        with decoded(self.path.open("rb")) as text:
            text.reconfigure(newline="")
            size = self.path.stat().st_size
            for whole in iter(partial(text.readline, _LONGEST_LINE), ""):
                self.line_number += 1
                if len(whole) == _LONGEST_LINE:
                    raise InputError(str(self.path), f"line {self.line_number} is too long")
                line = whole.rstrip("\r\n")
                if line == whole and is_cut(line):
                    self._drop_last_line()
                    return
                self._line_end = whole[len(line) :] or self._line_end
                self._lacks_line_end = line == whole
                if not is_blank(line):
                    self._encoding, self._size = text.encoding, size
                    yield line.replace("\ufeff", "")

    def add(self, text: str, *, header: str = "", footer: str = "") -> None:
        """All of it or none. An empty file gets the header, and the footer always stays last."""
        text = "\n" * self._lacks_line_end + text if self._size else header + text
        data = text.replace("\n", self._line_end).encode(self._encoding)
        try:
            self._end_with(data + footer.encode())
        except OSError as error:
            with suppress(OSError):
                self._end_with(footer.encode() if self._size else b"")
            reason = f"{error.strerror}; what it held before is kept"
            raise OSError(f"{self.path} cannot be saved: {reason}") from None
        self._size, self._lacks_line_end = self._size + len(data), False

    @cached_property
    def _file(self) -> io.FileIO:
        return self._stack.enter_context(self.path.open("ab", buffering=0))

    def _end_with(self, data: bytes) -> None:
        self._file.truncate(self._size)
        while data:  # A disk that fills up takes a part, and fails only at the next write.
            data = data[self._file.write(data) :]

    def _drop_last_line(self) -> None:
        progress.say(f"{self.path}, line {self.line_number}: cut short, so it is made again")
        with self.path.open("rb") as file:
            file.seek(max(0, self._size - 4 * _LONGEST_LINE))
            _, _, last = file.read().rpartition(self._line_end.encode(self._encoding))
        self._size = max(0, self._size - len(last))


@contextmanager
def opened(path: Path) -> Iterator[Store]:
    """Only one run at a time may have it. On Windows a lock on the file would shut out readers."""
    check_target(path, "--out", may_exist=True)
    target = Path(os.path.realpath(path))
    lock = target.with_name(f".{target.name}.regicide-lock")
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise InputError(str(path), "is being written by another run") from None
        except OSError:
            pass  # Some network file systems have no locks.
        try:
            yield Store(path, stack)
        finally:
            with suppress(OSError):
                lock.unlink()
