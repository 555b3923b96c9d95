"""Where compiled code is kept between runs.

Numba notices a change only in the file of the function that it caches, not in what that function
calls, so an upgrade could run old rules. The folder is therefore named by a hash of every source
file that can be compiled into the function.
"""

import functools
import hashlib
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CACHE_VARIABLE = "REGICIDE_CACHE_DIR"
_NAME = "regicide-solver"


def cache_folder(module_name: str) -> Path | None:
    """The folder for a module's compiled code, or None if nothing is writable."""
    root = _writable_root()
    if root is None:
        return None
    package = module_name.partition(".")[0]
    sources = (Path(__file__).parent, _folder_of(package) / "kernel", _folder_of(module_name))
    return root / _digest(sources)


def _folder_of(module_name: str) -> Path:
    return Path(str(sys.modules[module_name].__file__)).parent


@functools.cache
def _digest(folders: tuple[Path, ...]) -> str:
    digest = hashlib.sha256()
    for folder in dict.fromkeys(folders):
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def _writable_root() -> Path | None:
    for root, shared in _candidates():
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if shared and not _is_private(root):
                continue
            tempfile.TemporaryFile(dir=root).close()
        except OSError:
            continue
        return root
    return None


def _candidates() -> Iterator[tuple[Path, bool]]:
    """Folders in order of preference, each with whether other users can write to its parent."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        yield Path(chosen).absolute(), False
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    user_cache = Path(home or os.path.expanduser("~/.cache"))  # noqa: PTH111 - does not raise
    if user_cache.is_absolute():
        yield user_cache / _NAME, False
    if sys.platform != "win32":
        try:
            yield Path(tempfile.gettempdir()) / f"{_NAME}-{os.getuid()}", True
        except FileNotFoundError:
            return


def _is_private(folder: Path) -> bool:
    """Cached code gets run, so nobody else may have been able to write it."""
    status = folder.lstat()
    others_write = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not others_write
