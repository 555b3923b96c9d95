"""Finds the prebuilt library for this machine, and checks that it was built from these sources."""

import ctypes
import functools
import json
import os
import sys
import sysconfig
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from regicide_engine.errors import LibraryError

FOLDER = Path(__file__).with_name("lib")
MANIFEST = FOLDER / "sources.json"
"""For each library, the checksum of each package's kernel when it was built."""
LIBRARY_VARIABLE = "REGICIDE_LIBRARY"
BUILD_COMMAND = "python3 scripts/run.py compiler"

_BY_PLATFORM = {
    ("linux", "x86_64"): "linux-x86-64-v2.so",
    ("linux", "aarch64"): "linux-arm64.so",
    ("darwin", "arm64"): "macos-arm64.dylib",
    ("win32", "win-amd64"): "windows-x86-64-v2.dll",
    ("emscripten", "wasm32"): "webassembly.wasm",
}


def symbol_of(function: Callable[..., Any]) -> str:
    """An entry point's name in the library."""
    return f"regicide_{function.__name__}"


def checksum(package: str) -> int:
    """Of the sources in an imported package's `kernel` folder, whatever their line ends."""
    folder = Path(sys.modules[package].__path__[0], "kernel")
    sources = sorted(folder.rglob("*.py"), key=Path.as_posix)
    return zlib.crc32(b"".join(path.read_bytes() for path in sources).replace(b"\r", b""))


def manifest() -> dict[str, dict[str, int]]:
    """Empty if it cannot be read, as after a merge conflict, which makes every library stale."""
    try:
        return dict(json.loads(MANIFEST.read_bytes()))
    except (OSError, ValueError):
        return {}


@functools.cache
def library_name() -> str:
    """The fastest that this machine can run, unless the environment names another."""
    if chosen := os.environ.get(LIBRARY_VARIABLE):
        return chosen
    machine = sysconfig.get_platform() if sys.platform == "win32" else os.uname().machine
    if (name := _BY_PLATFORM.get((sys.platform, machine))) is None:
        advice = f"add it to compiler/targets.py, and run `{BUILD_COMMAND}`"
        raise LibraryError(f"there is no library for {sys.platform} on {machine}; {advice}")
    if "-v2" not in name:
        return name
    if (level := _opened(name).x86_level()) < 2:
        raise LibraryError("this processor lacks SSE4.2, which the libraries need")
    return name.replace("-v2", f"-v{level}")


def library(module: str) -> ctypes.CDLL:
    """The library that holds this module's entry points."""
    return _checked(module.partition(".")[0])


@functools.cache
def _checked(package: str) -> ctypes.CDLL:
    name = library_name()
    opened = _opened(name)
    if manifest().get(name, {}).get(package) != checksum(package):
        raise LibraryError(f"{name} is older than {package}/kernel; run `{BUILD_COMMAND}`")
    return opened


@functools.cache
def _opened(name: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(FOLDER / name))
    except OSError as error:
        raise LibraryError(f"{name} cannot be loaded ({error}); run `{BUILD_COMMAND}`") from None
