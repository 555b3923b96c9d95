"""The text in a file: UTF-8, UTF-16 or UTF-32, with or without its mark, or Windows-1252."""

import codecs
import io
from typing import IO, Any

_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_FIRST_CHARACTERS = ("\ufeff", *map(chr, range(1, 256)))


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(__name__, _as_windows_1252)


def decoded(file: IO[bytes]) -> io.TextIOWrapper:
    """Streams a seekable file from after its mark, with plain newlines.

    A statistical detector will not do: it takes a short line with a ♠ for another encoding.
    """
    file.seek(0)
    start = file.read(4)
    wide = (e for e in _WIDE_ENCODINGS if start.decode(e, "ignore").startswith(_FIRST_CHARACTERS))
    mark = "\ufeff".encode(encoding := next(wide, "utf-8"))
    file.seek(len(mark) if start.startswith(mark) else 0)
    return io.TextIOWrapper(file, encoding, errors=__name__)
