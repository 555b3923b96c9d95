"""Builds the kernels into the libraries in engine/regicide_engine/kernel/lib."""

import argparse
import importlib
import json
import os
import pkgutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from compiler.cuda import ptx
from compiler.lowering import lower
from compiler.targets import TARGETS, build
from regicide_engine.kernel.library import FOLDER, MANIFEST, checksum, library_name, manifest
from regicide_engine.kernel.native import ENTRY_POINTS

_PACKAGES = ("regicide_engine", "regicide_solver")


def import_kernels() -> None:
    for package in _PACKAGES:
        kernel = importlib.import_module(f"{package}.kernel")
        for found in pkgutil.walk_packages(kernel.__path__, f"{kernel.__name__}."):
            importlib.import_module(found.name)


def build_module(name: str, out: Path) -> None:
    importlib.import_module(name)
    lowered = lower([entry for entry in ENTRY_POINTS if entry.__module__ == name])
    out.write_bytes(ptx(lowered) if out.suffix == ".ptx" else build(lowered, library_name()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="compiler", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="LIBRARY", help="(default: all)")
    parser.add_argument("--here", action="store_true", help="only the one that this machine uses")
    parser.add_argument("--check", action="store_true", help="fail if a build would change a byte")
    parser.add_argument(
        "--module",
        nargs=2,
        metavar=("NAME", "FILE"),
        help="build just that module's entry points, for this machine or as FILE.ptx for a GPU",
    )
    args = parser.parse_args()
    if args.module:
        build_module(args.module[0], Path(args.module[1]))
        return
    names = [library_name()] if args.here else args.names or list(TARGETS)
    if unknown := set(names) - set(TARGETS):
        parser.error(f"no library is called {min(unknown)}; choose from {', '.join(TARGETS)}")
    import_kernels()
    sources = {package: checksum(package) for package in _PACKAGES}
    with ProcessPoolExecutor(min(len(names), os.cpu_count() or 1)) as pool:
        built = pool.map(partial(build, lower(ENTRY_POINTS)), names)
        files = dict(zip((FOLDER / name for name in names), built, strict=True))
    built_from = manifest() | dict.fromkeys(names, sources)
    files[MANIFEST] = json.dumps(built_from, indent=1, sort_keys=True).encode() + b"\n"
    changed = [path for path in files if not path.exists() or path.read_bytes() != files[path]]
    if args.check and changed:
        sys.exit(f"These differ from a fresh build: {', '.join(path.name for path in changed)}")
    for path in changed:
        path.unlink(missing_ok=True)  # A running program keeps the old file.
        path.write_bytes(files[path])
    print(f"{len(changed)} of {len(files)} files changed")


if __name__ == "__main__":
    if os.environ.get("PYTHONHASHSEED") != "0":  # Numba orders some code by the hashes of names.
        again = [sys.executable, "-m", "compiler", *sys.argv[1:]]
        sys.exit(subprocess.call(again, env=os.environ | {"PYTHONHASHSEED": "0"}))
    main()
