"""Writing a file so that it is never half written."""

import os
import shutil
from pathlib import Path


def save(path: Path, data: bytes) -> None:
    """Replaces the file, or the one that it links to, in one step. An `OSError` names it."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".regicide-{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(f"{path} cannot be saved: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)
