"""Check that seeded searches do the work and choose the moves that are on record.

Every library must give the same signature. Only a change that is meant to alter the search or its
networks may alter it.
"""

import argparse
import json
import sys
from pathlib import Path

from regicide_engine import Position
from regicide_engine.kernel.library import library_name
from regicide_solver import Limit, Objective, Solver

FILE = Path(__file__).resolve().parent.parent / "tests/released/signature.json"

Signature = dict[str, dict[str, list[int | str]]]
"""By table size and objective, then by position: the evaluations, and each best move's visits."""


def stored() -> Signature:
    return dict(json.loads(FILE.read_bytes()))


def measured() -> Signature:
    """On the stored positions."""
    solver = Solver()
    return {
        search: {line: _work(solver, line, Objective(search.split()[1])) for line in lines}
        for search, lines in stored().items()
    }


def _work(solver: Solver, line: str, objective: Objective) -> list[int | str]:
    advice = solver.recommend(
        Position.parse(line), limit=Limit(simulations=200), objective=objective, seed=1
    )
    return [advice.stats.evaluations, *(f"{r.move}: {r.visits}" for r in advice.recommendations)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="put this signature on record")
    if parser.parse_args().write:
        FILE.write_text(json.dumps(measured(), indent=1) + "\n")
    elif (found := measured()) != stored():
        sys.exit(f"{library_name()} gives another signature:\n{json.dumps(found, indent=1)}")
    else:
        print(f"{library_name()} gives the signature")


if __name__ == "__main__":
    main()
