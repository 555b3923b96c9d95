"""Game records in files, as text or as JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regicide_api.v1 import record_pb2
from regicide_cli.files import sources
from regicide_engine import InputError, Record
from regicide_engine.errors import within
from regicide_engine.position.view import view_of
from regicide_engine.record.written import WrittenRecord, parse_record
from regicide_engine.saving import save
from regicide_service.wire import json_form
from regicide_service.wire.record import read_record, write_record


class RecordFile:
    """A file that follows a game. It keeps its form, and whatever a person wrote in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: WrittenRecord | None = None
        """The file as it was read, if it was text."""
        self.record: Record | None = None
        """What the file holds, once that has been read or saved."""
        self.unsaved = ""
        """The text that the last save could not write."""
        self._is_json = path.suffix.lower() == ".json"
        self._seen = self._bytes()

    def read(self, text: str) -> Record:
        """The record in the file's text."""
        self._is_json = json_form.is_json(text)
        if not self._is_json:
            self.written = parse_record(text)
            self.record = self.written.record
            return self.record
        message = record_pb2.GameRecord()
        json_form.fill(message, json_form.load(text), "record")
        with within("record"):
            self.record = read_record(message)
        return self.record

    def save(self, record: Record) -> None:
        if self._is_json:
            self.save_text(json_form.dump(write_record(record), with_zeros=False))
        else:
            self.save_text(self.written.rewritten(record) if self.written else str(record))
        self.record = record

    def save_text(self, text: str) -> None:
        self.unsaved = text
        if self._bytes() != self._seen:
            name = sources.name_of(str(self.path))
            raise OSError(f"{name} was changed by another program, so this entry is not saved")
        save(self.path, f"{text}\n".encode())
        self._seen, self.unsaved = self._bytes(), ""

    def _bytes(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None


def message_of(written: WrittenRecord) -> record_pb2.GameRecord:
    with naming_lines(written), within("record.start"):
        view_of(written.record.start)  # A typed number may not fit a message; this names its field.
    return write_record(written.record)


@contextmanager
def naming_lines(written: WrittenRecord | None) -> Iterator[None]:
    """Make an InputError about a request's record name the line of the text that it came from."""
    try:
        yield
    except InputError as error:
        root, _, path = error.field.partition(".")
        if written is None or root != "record":
            raise
        inner = type(error)(path, error.reason if path else f"the record {error.reason}")
        raise written.located(inner) from None
