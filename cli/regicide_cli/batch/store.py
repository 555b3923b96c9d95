"""The file of rows, and the settings beside it that let a batch resume."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import filelock

from regicide_cli.batch.rows import HEADERS, Row, read_row
from regicide_engine import InputError
from regicide_engine.saving import save

FORMAT_VERSION = 1
_FORMAT_NAME = "regicide analyze"
_START_AGAIN = "choose another --out, or add --force to start again"
_LONGEST_ROW = 1 << 16


class Store:
    """Changes nothing until `start`, so that a refused run leaves both files as they were."""

    def __init__(self, path: Path, file: BinaryIO, settings: dict[str, Any], force: bool) -> None:
        self._path, self._file, self._form = path, file, settings["rows"]
        self._settings_path = settings_path(path)
        self._settings = {"format": _FORMAT_NAME, "version": FORMAT_VERSION, **settings}
        self._kept_bytes = 0
        stored = None if force else stored_settings(path)
        self._resumes = not force and path.stat().st_size > 0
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
                text = line.decode("utf-8-sig").rstrip("\r\n")
                if number == 1 and HEADERS[self._form]:
                    if text + "\n" != HEADERS[self._form]:
                        raise ValueError("another header")
                elif text:
                    yield read_row(text, self._form)
            except ValueError:
                raise self.refusal(f"line {number} is not as this command wrote it") from None

    def start(self) -> None:
        """In this order, no kill can leave rows beside the settings of another run."""
        self._file.truncate(self._kept_bytes)
        self._save_settings()
        if not self._kept_bytes:
            self.append(HEADERS[self._form])

    def note_plot(self, picture: bytes) -> None:
        """Lets a later run of this batch know the plot as its own."""
        self._settings["plots"] = sorted({_digest(picture), *self._settings.get("plots", ())})
        self._save_settings()

    def refusal(self, reason: str) -> InputError:
        return InputError(str(self._path), f"{reason}; {_START_AGAIN}")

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

    def append(self, text: str) -> None:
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


def drew(path: Path, plot: Path) -> bool:
    """Whether the plot is one that the batch in `path` drew."""
    plots = (stored_settings(path) or {}).get("plots", ())
    return os.access(plot, os.R_OK) and plot.is_file() and _digest(plot.read_bytes()) in plots


def _digest(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()


@contextmanager
def opened(path: Path, settings: dict[str, Any], force: bool) -> Iterator[Store]:
    """Only one run at a time may have it."""
    try:
        if path.exists() and not path.is_file():
            raise InputError("--out", "must be a plain file; without --out, rows go to stdout")
        is_new = not path.exists() or not path.stat().st_size
        if is_new and not force and settings_path(path).exists() and not stored_settings(path):
            raise InputError(str(settings_path(path)), f"is in the way; {_START_AGAIN}")
        file = path.open("a+b")
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None
    with file:
        with suppress(OSError):  # Some network file systems have no locks.
            if not filelock.lock_descriptor(file.fileno(), blocking=False):
                raise InputError(str(path), "is being written by another run")
        yield Store(path, file, settings, force)
