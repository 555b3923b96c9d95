"""Measures what a user waits for: a hint from each path, and a warm server's memory.

It starts its own server on loopback. Run it on an idle Linux machine.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence

import grpc

from benchmarks.load.servers import serving
from benchmarks.speed import positions_of
from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_service.wire.game import write_state
from regicide_solver import Solver

REGICIDE = (sys.executable, "-m", "regicide_cli")
HINT = ("hint", "--hand", "AS 4C 4S 6D 7H 8C 9D 10S", "--enemy", "JH")
RUNS = 7


def seconds_of(command: Sequence[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def median_seconds(command: Sequence[str]) -> float:
    return statistics.median(seconds_of(command) for _ in range(RUNS))


def hint_millis(address: str, hints: int) -> list[float]:
    """Of default hints, one after another, on positions of every table size."""
    solver, millis = Solver(), []
    positions = [p for players in range(1, 5) for p in positions_of(solver, players, hints // 4)]
    with grpc.insecure_channel(address) as channel:
        stub = solver_pb2_grpc.SolverServiceStub(channel)
        for position in positions:
            request = solver_pb2.RecommendRequest(state=write_state(position))
            started = time.perf_counter()
            stub.Recommend(request)
            millis.append(1000 * (time.perf_counter() - started))
    return millis


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=400, help="to send to the server")
    hints = parser.parse_args().hints
    embedded = median_seconds((*REGICIDE, *HINT))
    print(f"embedded hint               {embedded:6.2f} s")
    with serving() as served:
        remote = median_seconds((*REGICIDE, *HINT, "--server", served.address))
        print(f"hint with --server          {remote:6.2f} s")
        millis = hint_millis(served.address, hints)
        slow = statistics.quantiles(millis, n=100, method="inclusive")[-1]
        print(f"Recommend, median           {statistics.median(millis):6.1f} ms")
        print(f"Recommend, 99th percentile  {slow:6.1f} ms")
        print(f"server's peak memory        {served.megabytes(peak=True):6.0f} MB")


if __name__ == "__main__":
    main()
