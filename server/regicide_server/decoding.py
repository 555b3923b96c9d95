"""The text in a file: UTF-8, UTF-16 or UTF-32, with or without its mark, or Windows-1252."""

import codecs
import io
import json
from typing import IO

_WINDOWS = "regicide.windows-1252"
codecs.register_error(
    _WINDOWS,
    lambda bad: (bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end),  # type: ignore[attr-defined]
)


def decoded(file: IO[bytes]) -> io.TextIOWrapper:
    """Streams a seekable file from its start, with plain newlines."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, _WINDOWS)
