"""The file of rows, and the settings beside it that let a batch resume."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from regicide_cli.batch.rows import Format, Row
from regicide_engine import InputError
from regicide_engine.saving import save

FORMAT_VERSION = 1
_FORMAT_NAME = "regicide analyze"
_START_AGAIN = "choose another --out, or add --force to start again"
_LONGEST_ROW = 1 << 16
_BOM = b"\xef\xbb\xbf"


class Store:
    """Changes nothing until `start`, so that a refused run leaves both files as they were."""

    def __init__(
        self, path: Path, file: BinaryIO, form: Format, settings: dict[str, Any], overwrite: bool
    ) -> None:
        self._path, self._file, self._form = path, file, form
        self._settings_path = settings_path(path)
        self._settings = {"format": _FORMAT_NAME, "version": FORMAT_VERSION, **settings}
        self._kept_bytes = 0
        stored = None if overwrite else stored_settings(path)
        self._resumes = not overwrite and path.stat().st_size > 0
        if self._resumes:
            self._check(stored)
        if stored and "plots" in stored:
            self._settings["plots"] = stored["plots"]

    def earlier_rows(self) -> Iterator[Row]:
        """Must be read to the end before `start`. A line that a kill cut short is left out."""
        if not self._resumes:
            return
        self._file.seek(0)
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_ROW), b""), 1):
            if not line.endswith(b"\n") and len(line) < _LONGEST_ROW:
                return
            self._kept_bytes += len(line)
            try:
                yield from self._read(number, line.removeprefix(_BOM).decode().rstrip("\r\n"))
            except (ValueError, RecursionError):
                raise self.refusal(f"line {number} is not as this command wrote it") from None

    def start(self) -> None:
        """In this order, no kill can leave rows beside the settings of another run."""
        self._file.truncate(self._kept_bytes)
        self._save_settings()
        if not self._kept_bytes:
            self._append(self._form.header)

    def write(self, rows: Sequence[Row]) -> None:
        self._append("".join(map(self._form.write, rows)))

    def note_plot(self, digest: str) -> None:
        """Lets a later run of this batch know the plot as its own."""
        self._settings["plots"] = sorted({digest, *self._settings.get("plots", ())})
        self._save_settings()

    def refusal(self, reason: str) -> InputError:
        return InputError(str(self._path), f"{reason}; {_START_AGAIN}")

    def _read(self, number: int, line: str) -> Iterator[Row]:
        if number == 1 and self._form.header:
            if line + "\n" != self._form.header:
                raise ValueError("another header")
        elif line:
            yield self._form.read(line)

    def _check(self, stored: dict[str, Any] | None) -> None:
        if stored is None:
            raise self.refusal(f"exists, with no readable {self._settings_path.name} to resume by")
        changes = [
            f"{name} {json.dumps(stored.get(name))}, not {json.dumps(value)}"
            for name, value in self._settings.items()
            if stored.get(name) != value
        ]
        if changes:
            raise self.refusal(f"was made with other settings ({'; '.join(changes)})")

    def _append(self, text: str) -> None:
        self._file.write(text.encode())
        self._file.flush()

    def _save_settings(self) -> None:
        save(self._settings_path, f"{json.dumps(self._settings, indent=2)}\n".encode())


def settings_path(path: Path) -> Path:
    return path.with_name(path.name + ".settings.json")


def stored_settings(path: Path) -> dict[str, Any] | None:
    """The settings beside a file of rows, or None if there are none that this command wrote."""
    try:
        stored = json.loads(settings_path(path).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT_NAME:
        return None
    plots = stored.get("plots", [])
    return stored if isinstance(plots, list) and all(isinstance(p, str) for p in plots) else None


@contextmanager
def opened(path: Path, form: Format, settings: dict[str, Any], overwrite: bool) -> Iterator[Store]:
    """Only one run at a time may have it."""
    try:
        if path.exists() and not path.is_file():
            raise InputError("--out", "must be a plain file; without --out, rows go to stdout")
        is_new = not path.exists() or not path.stat().st_size
        if is_new and not overwrite and settings_path(path).exists() and not stored_settings(path):
            raise InputError(str(settings_path(path)), f"is in the way; {_START_AGAIN}")
        file = path.open("a+b")
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
    with file:
        _lock(path, file)
        yield Store(path, file, form, settings, overwrite)


def _lock(path: Path, file: BinaryIO) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(str(path), "is being written by another run") from None
    except OSError:
        return  # Some network file systems have no locks.
