"""Keeps compiled code between runs, one file for each entry point and set of argument types.

Numba's own cache goes by a source's path, misses changes in what a function calls, and runs a
damaged file. Here a file is named by a hash of all that went into it, and starts with a checksum.
"""

import functools
import hashlib
import logging
import os
import pickle
import re
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, config, serialize

from regicide_engine.saving import save

CACHE_VARIABLE = "REGICIDE_CACHE_DIR"
_NAME = "regicide-solver"
_IMPORT = re.compile(r"\n(?:from ([\w.]+) )?import (\([^)]*|.*)")
_TOOLS = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CodeCache(caching.NullCache):
    """Takes the place of Numba's cache in an entry point."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name, self._sources = function.__name__, _digest(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        readable, _ = _folders()
        for folder in readable:
            with suppress(OSError):
                stored = (folder / self._file_name(sig, target_context)).read_bytes()
                code = stored[_CHECKSUM_BYTES:]
                if stored.startswith(hashlib.sha256(code).digest()):
                    return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))
        _announce_compiling()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        _, writable = _folders()
        if writable is None or cres.library.has_dynamic_globals:  # Those are this run's addresses.
            return
        path = writable / self._file_name(sig, cres.target_context)
        code = serialize.dumps(cres._reduce())
        try:
            save(path, hashlib.sha256(code).digest() + code)
        except OSError as error:
            _warn("The next run will compile again. %s", str(error))

    def _file_name(self, sig: Any, target_context: Any) -> str:
        machine = target_context.codegen().magic_tuple(), vars(config)["BOUNDSCHECK"]
        key = repr((self._sources, list(map(str, sig)), machine, _TOOLS))
        return f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:32]}"


_warn = functools.cache(logging.getLogger("regicide").warning)
"""Says each thing once."""


def _announce_compiling() -> None:
    _, writable = _folders()
    no_folder = f"No folder is writable to keep the result; set {CACHE_VARIABLE} to one."
    later = "Later runs start at once." if writable else no_folder
    _warn("Compiling the solver for this machine, which takes up to a minute. %s", later)


@functools.cache
def _digest(module_name: str) -> str:
    """Of a module's source, and of all that it imports from the project, directly or not."""
    names = [module_name]
    for name in names:
        names += sorted(_imports(name).difference(names))
    return hashlib.sha256("\0".join(map(_source, names)).encode()).hexdigest()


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
def _folders() -> tuple[list[Path], Path | None]:
    """Those to read from, which end with the first writable one; and that one, if there is any."""
    readable = []
    for folder, shared in _candidates():
        with suppress(OSError):
            folder.mkdir(mode=0o700 if shared else 0o755, parents=True, exist_ok=True)
            if not shared or _is_private(folder):
                readable.append(folder)
                tempfile.TemporaryFile(dir=folder).close()
                return readable, folder
    return readable, None


def _candidates() -> Iterator[tuple[Path, bool]]:
    """Folders in order of preference, each with whether other users can write to its parent."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        yield Path(chosen).absolute(), False
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    user_cache = Path(home or os.path.expanduser("~/.cache"))  # noqa: PTH111 - does not raise
    if user_cache.is_absolute():
        yield user_cache / _NAME, False
    if sys.platform != "win32":
        with suppress(FileNotFoundError):
            yield Path(tempfile.gettempdir()) / f"{_NAME}-{os.getuid()}", True


def _is_private(folder: Path) -> bool:
    """Cached code gets run, so nobody else may have been able to write it."""
    status = folder.lstat()
    others_write = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not others_write
