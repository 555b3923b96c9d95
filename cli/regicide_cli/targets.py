"""Files that a command is asked to write."""

import os
from pathlib import Path

from regicide_engine import InputError


def check(path: Path, *, overwrite: bool) -> None:
    """Raises `InputError` before the work, if its result could or should not be written there."""
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, these do not raise for a bad name
        raise InputError(str(path), "is a folder")
    if os.path.lexists(path) and not overwrite:
        raise InputError(str(path), "exists; remove it, choose another name, or add --overwrite")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(str(path), "cannot be written: its folder does not exist")
    if not os.access(path if os.path.lexists(path) else path.parent, os.W_OK):
        raise InputError(str(path), "cannot be written: Permission denied")


def check_distinct(paths: dict[str, Path | None]) -> None:
    """Raises `InputError` if two of the flags name one file, which even --overwrite must spare."""
    seen: dict[object, str] = {}
    for flag, path in paths.items():
        if path is not None and (other := seen.setdefault(_identity(path), flag)) != flag:
            raise InputError(flag, f"names the same file as {other}")


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino
