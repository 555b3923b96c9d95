"""Checks on the files that a command is to write, made before its work begins."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

from regicide_cli.files.sources import name_of
from regicide_engine import InputError
from regicide_engine.saving import scratch_beside


def check_target(path: Path, flag: str, *, may_exist: bool) -> None:
    """Says now why the file could not be saved, before any work is spent on it."""
    name, target = name_of(str(path)), Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise InputError(flag, f"{name} is not a plain file")
        if target.exists() and not may_exist:
            raise InputError(flag, f"{name} exists; choose another name, or add --force")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(flag, f"{name} is read-only")
        (probe := scratch_beside(target)).touch()
        with suppress(PermissionError):  # A virus scanner may have it open.
            probe.unlink()
    except OSError as error:
        raise InputError(flag, f"{name} cannot be written: {error.strerror}") from None


def check_distinct(paths: dict[str, Path | None]) -> None:
    """Raises `InputError` if two of the flags name one file, which even --force must spare."""
    given = [(flag, Path(os.path.realpath(path))) for flag, path in paths.items() if path]
    for (earlier, first), (flag, second) in itertools.combinations(given, 2):
        with suppress(OSError):  # A file that is not there is no link to another.
            if first == second or first.samefile(second):
                raise InputError(flag, f"names the same file as {earlier}")
