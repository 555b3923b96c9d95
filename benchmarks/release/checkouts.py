"""The two sides of a comparison."""

import sys
from pathlib import Path
from typing import NamedTuple


class Checkout(NamedTuple):
    folder: Path
    python: Path


HERE = Checkout(Path(__file__).parents[2], Path(sys.executable))


def release_in(folder: str) -> Checkout:
    python = Path(folder, ".venv", "bin", "python").absolute()
    if not python.exists():
        raise SystemExit(f"{folder} is not set up; run `python3 scripts/run.py regicide -h` there")
    return Checkout(Path(folder).absolute(), python)
