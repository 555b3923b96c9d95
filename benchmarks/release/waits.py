"""What a user waits for, in fresh clones of two checkouts' commits, as ratios. Needs Linux.

Run it twice if pip's cache may be cold. Both sides search with the other checkout's networks.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.latency import HINT
from benchmarks.load.servers import SERVE, once_ready
from benchmarks.release.checkouts import HERE
from benchmarks.speed import positions_of
from regicide_solver import Solver

_POSITIONS = 12
_SEARCH = """
import sys, time
from regicide_engine import Position
from regicide_solver import Limit, Solver
solver, positions = Solver(weights=sys.argv[1]), [*map(Position.parse, sys.argv[2:])]
for simulations in (20, 1000):
    began, limit = time.process_time(), Limit(simulations=simulations)
    work = sum(solver.recommend(p, limit=limit, top=1, seed=1).stats.evaluations for p in positions)
print(time.process_time() - began, work)
"""


class Side:
    """A fresh clone, for which nothing is cached but pip's downloads."""

    def __init__(self, checkout: Path, folder: Path) -> None:
        subprocess.run(["git", "clone", checkout, folder], check=True, capture_output=True)
        self.folder, self.python = folder, str(folder / ".venv/bin/python")
        self._variables = {k: v for k, v in os.environ.items() if not k.startswith("REGICIDE_")}
        self._variables["REGICIDE_CACHE_DIR"] = str(folder / "cache")

    def output(self, *command: str) -> str:
        return subprocess.check_output(command, cwd=self.folder, env=self._variables, text=True)

    def seconds(self, *command: str) -> float:
        began = time.perf_counter()
        self.output(*command)
        return time.perf_counter() - began

    def readme_command(self) -> float:
        return self.seconds(sys.executable, "scripts/run.py", "regicide", *HINT)

    def hint(self) -> float:
        return self.seconds(self.python, "-m", "regicide_cli", *HINT)

    def first_hint_after_pip_install(self) -> float:
        self.output(sys.executable, "-m", "venv", "installed")
        self.output("installed/bin/pip", "install", "--quiet", "-c", "constraints.txt", ".")
        return self.seconds("installed/bin/regicide", *HINT)

    def idle_megabytes(self) -> float:
        command = (self.python, "-m", *SERVE)
        process = subprocess.Popen(command, env=self._variables, stdout=subprocess.PIPE, text=True)
        with once_ready(process, has_http=False) as served:
            return served.megabytes()


def in_turn(measure: Callable[[Side], float], sides: Sequence[Side], rounds: int) -> list[float]:
    """Each side's median."""
    figures = [[measure(side) for side in sides] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*figures, strict=True)]


def show(name: str, ours: float, theirs: float) -> None:
    print(f"{name:52} {ours:8.2f} {theirs:8.2f} {ours / theirs:6.2f}", flush=True)


def show_search(sides: Sequence[Side], players: int, rounds: int) -> None:
    weights, work = sides[1].folder / "solver/regicide_solver/weights", {}
    positions = [*map(str, positions_of(Solver(), players, _POSITIONS))]

    def search(side: Side) -> float:
        printed = side.output(side.python, "-c", _SEARCH, str(weights), *positions)
        seconds, work[side] = map(float, printed.split())
        return seconds

    seconds = in_turn(search, sides, rounds)
    show(f"Search, {players} at the table, CPU s", *seconds)
    each = (1e6 * spent / work[side] for spent, side in zip(seconds, sides, strict=True))
    show("  for each evaluation, microseconds", *each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a git checkout, such as one of a release")
    parser.add_argument("--rounds", type=int, default=5, help="of each short measurement")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sides = Side(HERE.folder, Path(folder, "ours")), Side(args.other, Path(folder, "theirs"))
        print(f"{'':52}     this    other  ratio")
        show("The README's first command, s", *in_turn(Side.readme_command, sides, 1))
        warm = in_turn(Side.hint, sides, args.rounds)
        show("A warm hint, s", *warm)
        first = sides[0].first_hint_after_pip_install()
        show("The first hint after pip install, beside that one, s", first, warm[1])
        sides[1].idle_megabytes()  # The first server of an older release compiles.
        show("An idle server, MB", *in_turn(Side.idle_megabytes, sides, 1))
        for players in (1, 2, 4):
            show_search(sides, players, args.rounds)


if __name__ == "__main__":
    main()
