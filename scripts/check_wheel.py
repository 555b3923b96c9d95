"""Check that a wheel holds every file of the packages: code, libraries, data, types and protos."""

import argparse
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = (".so", ".dll", ".dylib", ".wasm")
PAGE = (".css", ".html", ".js", ".svg", ".png", ".webmanifest", ".cjs", ".ts")
SHIPPED = (".py", ".pyi", ".typed", ".proto", ".npz", ".json", *LIBRARIES, *PAGE)


def source_files() -> set[str]:
    """The files to ship, by their names in a wheel."""
    return {
        path.relative_to(package.parent).as_posix()
        for package in ROOT.glob("*/regicide_*/")
        for path in package.rglob("*")
        if path.suffix in SHIPPED
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    with zipfile.ZipFile(parser.parse_args().wheel) as wheel:
        packed = set(wheel.namelist())
    missing = sorted(source_files() - packed)
    missing += [f"any *{end}" for end in SHIPPED if not any(name.endswith(end) for name in packed)]
    for name in missing:
        print(f"not in the wheel: {name}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
