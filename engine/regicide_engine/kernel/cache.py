"""Where compiled code is kept between runs.

Numba notices a change only in the file of the function that it caches, not in what that function
calls, so an upgrade could run old rules. The folder is therefore named by a hash of every source
file that can be compiled into the function.
"""

import functools
import hashlib
import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CACHE_VARIABLE = "REGICIDE_CACHE_DIR"
_NAME = "regicide-solver"
_IMPORT = re.compile(r"\n(?:from ([\w.]+) )?import (\([^)]*|.*)")


def cache_folder(module_name: str) -> Path | None:
    """The folder for a module's compiled code, or None if nothing is writable."""
    root = _writable_root()
    if root is None:
        return None
    return root / _digest(module_name)


@functools.cache
def _digest(module_name: str) -> str:
    """Of a module's source, and of all that it imports from the project, directly or not."""
    names = [module_name]
    for name in names:
        names += sorted(_imports(name).difference(names))
    return hashlib.sha256("\0".join(map(_source, names)).encode()).hexdigest()[:16]


@functools.cache
def _imports(module_name: str) -> set[str]:
    """Found by a pattern, since parsing the sources would slow every start."""
    names = set()
    for origin, members in _IMPORT.findall("\n" + _source(module_name)):
        prefix = f"{origin}." if origin else ""
        names |= {origin, *(prefix + member for member in re.findall(r"[\w.]+", members))}
    return {name for name in names if name.startswith("regicide_") and name in sys.modules}


@functools.cache
def _source(module_name: str) -> str:
    file = getattr(sys.modules[module_name], "__file__", None)
    return Path(file).read_text(encoding="utf-8") if file else ""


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
