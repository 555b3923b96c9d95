"""Writing a file so that it is never half written."""

import os
import secrets
import shutil
from pathlib import Path

from regicide_cli.files.sources import name_of
from regicide_engine import InputError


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
        probe = _beside(target)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise InputError(flag, f"{name} cannot be written: {error.strerror}") from None


def check_distinct(paths: dict[str, Path | None]) -> None:
    """Raises `InputError` if two of the flags name one file, which even --force must spare."""
    seen: dict[object, str] = {}
    for flag, path in paths.items():
        if path is not None and (other := seen.setdefault(_identity(path), flag)) != flag:
            raise InputError(flag, f"names the same file as {other}")


def save(path: Path, text: str) -> None:
    """Replaces the file, or the one that it links to, in one step."""
    target = Path(os.path.realpath(path))
    partial = _beside(target)
    try:
        with partial.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(f"{name_of(str(path))} cannot be saved: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)


def _beside(target: Path) -> Path:
    return target.with_name(f".regicide-{secrets.token_hex(6)}.tmp")


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino
