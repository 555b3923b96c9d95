"""The server's log: one JSON object a line, written by a thread so that no call waits for it."""

import json
import logging
import os
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

logger = logging.getLogger("regicide")

BACKLOG_LINES = 10_000
LONGEST_TEXT = 8000
FLUSH_SECONDS = 1
STDERR = 2


def fields(**values: object) -> dict[str, object]:
    """The `extra` of a logging call, for a line with these fields. Those of None are left out."""
    return {"fields": {name: value for name, value in values.items() if value is not None}}


@contextmanager
def as_json(level: str, descriptor: int = STDERR) -> Iterator[None]:
    """Write the server's log from `level` up, and any library's warnings."""
    root, writer = logging.getLogger(), _Writer(descriptor)
    handlers, old_level = root.handlers, logger.level
    root.handlers = [writer]
    logger.setLevel(level.upper())
    try:
        yield
    finally:
        root.handlers = handlers
        logger.setLevel(old_level)
        writer.finish()


class _Writer(logging.Handler):
    """While its reader lags, it drops lines. The next line that it keeps says how many."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._dropped = 0
        self._thread = threading.Thread(target=self._write_lines, name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= BACKLOG_LINES:
            self._dropped += 1
            return
        entry = _entry(record)
        if self._dropped:
            entry["lines_dropped"], self._dropped = self._dropped, 0
        self._lines.put(f"{json.dumps(entry)}\n".encode())

    def finish(self) -> None:
        self._lines.put(b"")
        self._thread.join(FLUSH_SECONDS)

    def _write_lines(self) -> None:
        """Past `sys.stderr`, whose lock a blocked write would still hold when Python exits."""
        while line := self._lines.get():
            with suppress(OSError):
                while line:
                    line = line[os.write(self._descriptor, line) :]


def _entry(record: logging.LogRecord) -> dict[str, object]:
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "message": record.getMessage()[:LONGEST_TEXT],
        **getattr(record, "fields", {}),
    }
    if record.exc_info:
        entry["exception"] = logging.Formatter().formatException(record.exc_info)[:LONGEST_TEXT]
    return entry
