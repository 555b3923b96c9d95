"""Fetches Pyodide and the packages that the service needs, and runs Python on them under Node."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

PYODIDE = "pyodide@314.0.8"
WHEELS = ("numpy==2.6.0", "protobuf==6.33.6", "lazy-loader==0.6")
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
HASHES = {
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "77179e006c476e69bf8e8ce866640091ec42e1beb80b213c3900006ecfba6901",
    "77253be3391b06124a0e16105bd663b6c54470af1a9ca8e1cf026f38d58ed056",
}
"""The SHA-256 of each of those four downloads."""
_RUNNER = Path(__file__).with_name("pyodide.cjs")
_ERROR_LINES = 8


class Runtime:
    """Lives in an empty folder: `pyodide` has Pyodide's files, and `lib` every Python module."""

    def __init__(self, folder: Path) -> None:
        self.pyodide, self.lib = folder / "pyodide", folder / "lib"
        self._downloads = folder / "downloads"

    def fetch(self) -> None:
        """Through the user's own npm and pip, so that their mirrors and caches serve."""
        self._downloads.mkdir(parents=True)
        _run("npm", [_program("npm"), "pack", PYODIDE, "--pack-destination", self._downloads])
        exactly = ("--no-deps", "--only-binary=:all:", "--ignore-requires-python", *_PLATFORM)
        pip = (sys.executable, "-m", "pip", "download", "--disable-pip-version-check")
        _run("pip", [*pip, *exactly, "--dest", self._downloads, *WHEELS])
        for path in self._downloads.iterdir():
            if hashlib.sha256(path.read_bytes()).hexdigest() not in HASHES:
                raise OSError(f"{path.name} fails its hash check; clear npm's and pip's caches")
        self._unpack()

    def _unpack(self) -> None:
        self.pyodide.mkdir()
        with tarfile.open(next(self._downloads.glob("*.tgz"))) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    (self.pyodide / Path(member.name).name).write_bytes(file.read())
        for path in (self.pyodide / "python_stdlib.zip", *self._downloads.glob("*.whl")):
            with zipfile.ZipFile(path) as packed:
                names = [name for name in packed.namelist() if "/tests/" not in name]
                packed.extractall(self.lib, names)

    def run(self, module: str, *folders: Path) -> str:
        """What a module prints. It is found in `folders` or in `lib`, which is its `/mnt/0`."""
        return _run("Node", [_program("node"), _RUNNER, self.pyodide, module, self.lib, *folders])


def _program(name: str) -> str:
    if (path := shutil.which(name)) is None:
        raise OSError(f"{name} is not on PATH; exporting needs Node.js 20 or newer, with npm")
    return path


def _run(name: str, command: Sequence[str | Path]) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = "\n".join(done.stderr.strip().splitlines()[-_ERROR_LINES:])
        raise OSError(f"{name} failed:\n{last_words}")
    return done.stdout
