"""The text in a file: UTF-8, UTF-16 or UTF-32, with or without its mark, or Windows-1252."""

import codecs
import io
import json
from typing import IO, Any


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(__name__, _as_windows_1252)


def decoded(file: IO[bytes]) -> io.TextIOWrapper:
    """Streams a seekable file from its start, with plain newlines."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors=__name__)
