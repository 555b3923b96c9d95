"""Writing a file so that it is never half written."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0)
"""In seconds. On Windows a file cannot be replaced while a virus scanner has it open."""


def save(path: Path, data: bytes) -> None:
    """Replaces the file, or the one that it links to, in one step. An `OSError` names it."""
    target = Path(os.path.realpath(path))
    partial = scratch_beside(target)
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        _replace(partial, target)
    except OSError as error:
        raise OSError(f"{path} cannot be saved: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def scratch_beside(path: Path) -> Path:
    """A new name. On Windows `tempfile` would try for hours in a folder that is protected."""
    return path.with_name(f".regicide-{os.urandom(6).hex()}.tmp")


def _replace(partial: Path, target: Path) -> Path:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return partial.replace(target)
        time.sleep(pause)
    return partial.replace(target)
