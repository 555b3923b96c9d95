"""The site's `solver/` folder: Pyodide, the service in packs, and answers that need neither."""

import json
import shutil
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby
from pathlib import Path

from regicide_engine.kernel import library
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_service.calls import call
from regicide_service.handlers import Service
from regicide_service.wire.analysis import release
from regicide_web.export.packs import Files, Packer, uncompressed
from regicide_web.export.runtime import PYODIDE, WHEELS, Runtime

_OURS = ("regicide_api", "regicide_engine", "regicide_solver", "regicide_service")
_BRIDGE = "regicide_web/export/inside"
_LEFT_OUT = ("__pycache__", "*.so", "*.dll", "*.dylib", "*.proto", "*_grpc.py", "*_pb2*.pyi")
_LIBRARY = "webassembly.wasm"
_NETWORKS = "regicide_solver/weights/"
_SOURCE_BYTES_A_PACK = 1_500_000
_NOTICE = f"""\
This site holds {PYODIDE} (Mozilla Public License 2.0; source at https://github.com/pyodide/pyodide)
with CPython (https://docs.python.org/3/license.html), and {", ".join(WHEELS)}.
"""


def solver_files(runtime: Runtime) -> Files:
    """By their names in that folder."""
    _add_our_packages(runtime.lib)
    needed = set(json.loads(runtime.run(f"{_BRIDGE}/survey".replace("/", "."))))
    files = {
        path.relative_to(runtime.lib).as_posix(): path.read_bytes()
        for path in sorted(runtime.lib.rglob("*"), key=Path.as_posix)
        if path.is_file()
    }
    # The survey has checked the library against the kernels' sources, which are not shipped.
    manifest = {_LIBRARY: dict.fromkeys(library.manifest()[_LIBRARY], 0)}
    files["regicide_engine/kernel/lib/sources.json"] = json.dumps(manifest).encode()
    packer = Packer()
    packer.add("start", {"pyodide.asm.wasm": (runtime.pyodide / "pyodide.asm.wasm").read_bytes()})
    _pack(packer, files, needed)
    lock = json.loads((runtime.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    contents = {"packs": packer.entries, "lock": lock, "release": release()}
    licences = [text for name, text in files.items() if ".dist-info/" in name and "LICEN" in name]
    return packer.pieces | {
        "contents.json": json.dumps(contents, separators=(",", ":")).encode(),
        "answers.js": f"export default new Map({json.dumps([*_answers()])});\n".encode(),
        "pyodide.js": (runtime.pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (runtime.pyodide / "pyodide.asm.mjs").read_bytes(),
        "licences.txt": b"\n\n".join([_NOTICE.encode(), *licences]),
    }


def _add_our_packages(lib: Path) -> None:
    for folder in (*_OURS, _BRIDGE):
        source = import_module(folder.replace("/", ".")).__path__[0]
        shutil.copytree(source, lib / folder, ignore=shutil.ignore_patterns(*_LEFT_OUT))


def _pack(packer: Packer, files: Files, needed: set[str]) -> None:
    """Our own code has a pack to itself, so that most updates fetch little else."""
    networks = [name for name in files if name.startswith(_NETWORKS)]
    ours = [name for name in files if name.startswith("regicide_") and name not in networks]
    theirs = [name for name in files if not name.startswith("regicide_")]
    for names in ([name for name in theirs if name in needed], ours):
        packer.add("start", {name: files[name] for name in names})
    for name in networks:
        when = "ahead" if name in needed else "demand"
        packer.add(when, {name: uncompressed(files[name])}, is_network=True)
    rest = [name for name in theirs if name not in needed and name.endswith((".py", ".so"))]
    pack: Files = {}
    for _, package in groupby(rest, _package_of):
        pack |= {name: files[name] for name in package}
        if sum(map(len, pack.values())) > _SOURCE_BYTES_A_PACK:
            packer.add("demand", pack)
            pack = {}
    packer.add("demand", pack)


def _package_of(name: str) -> list[str]:
    """A package is never split over two packs, since an import must not break off halfway."""
    return name.split("/")[: 2 if name.startswith("numpy/") else 1]


def _answers() -> Iterator[tuple[str, str]]:
    """With these a hand can be entered while Python loads. A key is a method and a request."""
    sizes, rules = range(1, MAX_PLAYERS + 1), ("", ',"rules":{}')
    tables = ["{}", *(f'{{"players":{size}{official}}}' for size in sizes for official in rules)]
    asked = [("SolverService/GetServerInfo", "{}"), *(("GameService/GetSetup", t) for t in tables)]
    service = Service()
    for method, request in asked:
        yield f"{method} {request}", next(call(service, method, request))
