"""A hint's cost to the server apart from search and planner, as in `benchmarks.load overhead`."""

import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

import grpc
import numpy as np

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE, Stub
from benchmarks.load.overhead import batch_millis
from benchmarks.load.servers import SERVE, Served, once_ready
from benchmarks.release.checkouts import HERE, Checkout

Measure = Callable[[], list[float]]
"""Sends every hint once, and gives the milliseconds of each batch's mean one."""


def compare(release: Checkout, rounds: int) -> str:
    with _timed(HERE) as ours, _timed(release) as theirs:
        own, other = list[float](), list[float]()
        ours(), theirs()
        for _ in range(rounds):
            own += ours()
            other += theirs()
    cost, before = statistics.median(own), statistics.median(other)
    return f"{cost:.2f} ms, {cost / before:.2f} of the release's {before:.2f} ms (CPU time, median)"


@contextmanager
def _timed(checkout: Checkout) -> Iterator[Measure]:
    requests = workload.hints(len(workload.positions()), simulations=0)
    with tempfile.NamedTemporaryFile() as file:
        exempt = np.memmap(file.name, np.float64, "w+", shape=(1,))
        with _serving(checkout, file.name) as served, grpc.insecure_channel(served.address) as link:
            recommend = Stub(link).Recommend
            hints = [partial(recommend, request, timeout=PATIENCE) for request in requests]
            yield lambda: batch_millis(hints, lambda: served.cpu_seconds() - exempt[0])


def _serving(checkout: Checkout, exempt: str) -> AbstractContextManager[Served]:
    """Each checkout has a module of its own that knows what to subtract."""
    path = next(checkout.folder.glob("benchmarks/**/timed_server.py")).relative_to(checkout.folder)
    module = ".".join(path.with_suffix("").parts)
    command = (checkout.python, "-m", module, exempt, *SERVE[1:])
    process = subprocess.Popen(command, cwd=checkout.folder, stdout=subprocess.PIPE, text=True)
    return once_ready(process, has_http=False, name=f"the server in {checkout.folder}")
