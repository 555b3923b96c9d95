"""Hints per second on two cores against one, with a count budget worth about 50 ms.

Two one-core servers share nothing but the machine, so they show what its second core can give.
"""

import statistics
import time
from collections.abc import Iterator, Sequence

from benchmarks.load import workload
from benchmarks.load.clients import Stub, ask, connected, millis_of, together
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import serving
from regicide_api.v1 import solver_pb2

BUDGET_MILLIS = 50
CLIENTS_PER_CORE = 2
ROUNDS = 5
HINTS = 120
TRIAL_SIMULATIONS = 500


def measure(scale: Scale) -> Iterator[Figure]:
    """The servers take turns, so that a drift in the machine's speed touches both."""
    count = scale.of(HINTS, least=4)
    with (
        serving(cores=1) as small,
        serving(cores=1, first_core=1) as twin,
        serving(cores=2) as large,
        connected(small.address) as one,
        connected(twin.address) as other,
        connected(large.address) as two,
    ):
        trial = workload.hints(count, simulations=TRIAL_SIMULATIONS)
        millis_of(two, trial)
        millis_of(other, trial)
        millis = statistics.mean(millis_of(one, trial))
        simulations = round(TRIAL_SIMULATIONS * BUDGET_MILLIS / millis)
        requests = workload.hints(count, simulations=simulations)
        setups = [one], [two, two], [one, other]
        rates = [[_rate(setup, requests) for setup in setups] for _ in range(scale.of(ROUNDS))]
    on_one, on_two, apart = map(statistics.median, zip(*rates, strict=True))
    yield Figure("simulations in a hint", simulations)
    yield Figure("hints per second, one core", on_one)
    yield Figure("hints per second, two cores", on_two)
    yield Figure("two cores against one", on_two / on_one, "x", least=1.8)
    yield Figure("two one-core servers against one", apart / on_one, "x")


def _rate(cores: Sequence[Stub], requests: Sequence[solver_pb2.RecommendRequest]) -> float:
    """Takes the server of each core. Counts only the hints that had their whole budget."""
    remaining, began = iter(requests), time.perf_counter()
    stubs = CLIENTS_PER_CORE * list(cores)
    outcomes = together(len(stubs), lambda client: [ask(stubs[client], r) for r in remaining])
    seconds = time.perf_counter() - began
    reasons = [outcome.response.stats.stop_reason for outcome in outcomes if outcome.response]
    return reasons.count(solver_pb2.STOP_REASON_SIMULATIONS) / seconds
