"""Reading a file or stdin, however it was saved."""

import sys
from pathlib import Path

from regicide_engine import InputError
from regicide_server.decoding import decode
from regicide_server.schedule.limits import MAX_REQUEST_BYTES

STDIN = "-"
LONGEST_NAME = 80


def read_text(source: str) -> str:
    """The text of the file `source`, or of stdin for `-`, with plain newlines."""
    name = name_of(source)
    try:
        data = _read_bytes(source)
    except OSError as error:
        raise InputError(name, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_REQUEST_BYTES:
        raise InputError(name, f"is too large: the limit is {MAX_REQUEST_BYTES // 1024} KiB")
    text = decode(data)
    if text is None:
        raise InputError(name, "is not a text file")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.strip():
        raise InputError(name, "is empty")
    return text


def name_of(source: str) -> str:
    """For a message."""
    return "stdin" if source == STDIN else _shortened(source)


def _read_bytes(source: str) -> bytes:
    """No more than one byte past the limit, so that an endless input ends at once."""
    if source == STDIN:
        return sys.stdin.buffer.read(MAX_REQUEST_BYTES + 1) if sys.stdin else b""
    with Path(source).open("rb") as file:
        return file.read(MAX_REQUEST_BYTES + 1)


def _shortened(path: str) -> str:
    return path if len(path) <= LONGEST_NAME else "..." + path[-LONGEST_NAME:]
