"""Reading a file or stdin, however it was saved."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from regicide_engine import InputError
from regicide_service.decoding import decoded
from regicide_service.limits import MAX_REQUEST_BYTES

STDIN = "-"
LONGEST_NAME = 80


def read_text(source: str, most_bytes: int = MAX_REQUEST_BYTES) -> str:
    """The text of the file `source`, or of stdin for `-`, with plain newlines."""
    with opened(source) as file:
        data = file.read(most_bytes + 1)  # So that an endless input ends at once.
    name = name_of(source)
    if len(data) > most_bytes:
        raise InputError(name, f"is too large: the limit is {most_bytes // 1024:,} KiB")
    return checked_text(name, data).replace("\ufeff", "").rstrip("\x1a")


def checked_text(name: str, data: bytes) -> str:
    """Raises `InputError` unless a file that starts with these bytes has some text."""
    text = decoded(io.BytesIO(data)).read()
    if "\0" in text:
        raise InputError(name, "is not a text file")
    if not text.rstrip("\x1a").strip():
        raise InputError(name, "is empty")
    return text


@contextmanager
def opened(source: str) -> Iterator[IO[bytes]]:
    """An `OSError` while it is open counts as the file's."""
    stdin = sys.stdin.buffer if source == STDIN and sys.stdin else io.BytesIO()
    try:
        with nullcontext(stdin) if source == STDIN else Path(source).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(name_of(source), f"cannot be read: {error.strerror}") from None


def name_of(source: str) -> str:
    """For a message."""
    if source == STDIN:
        return "stdin"
    return source if len(source) <= LONGEST_NAME else "..." + source[-LONGEST_NAME:]
