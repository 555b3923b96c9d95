"""`regicide serve`, with the CPU time of search and planner added up in a file that is mapped.

The first argument is the file, which holds one 64-bit float. Calls must come one at a time.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from unittest import mock

import numpy as np

from regicide_cli.main import main

SEARCH_AND_PLANNER = (
    "regicide_solver.search.searcher.work_on",
    "regicide_solver.search.endgames.advance_endgame",
    "regicide_solver.cp_sat.solved_discards",
)


def serve(path: str, arguments: list[str]) -> int:
    spent = np.asarray(np.memmap(path, np.float64))

    def timed(function: Callable[..., object], *given: object) -> object:
        began = time.thread_time()
        result = function(*given)
        seconds = time.thread_time() - began
        spent[0] += seconds
        return result

    for name in SEARCH_AND_PLANNER:
        mock.patch(name, partial(timed, resolve_name(name))).start()
    return main(arguments)


if __name__ == "__main__":
    sys.exit(serve(sys.argv[1], sys.argv[2:]))
