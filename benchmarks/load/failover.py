"""A round-robin client with the documented retry policy, while one of two replicas is killed."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.load import workload
from benchmarks.load.clients import Outcome, ask, connected, together
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import Served, serving

SERVICE_CONFIG = Path(__file__).parents[2] / "examples" / "clients" / "service-config.json"
CALLS = 600
CLIENTS = 8
SEARCH_MILLIS = 20


def measure(scale: Scale) -> Iterator[Figure]:
    """The same again with no retries shows that the kill does hit calls in flight."""
    calls = scale.of(CALLS, least=80)
    with serving() as survivor:
        with serving() as victim:
            outcomes, share = _run(survivor, victim, calls, SERVICE_CONFIG.read_text())
        with serving() as victim:
            bare, _ = _run(survivor, victim, calls, '{"loadBalancingConfig":[{"round_robin":{}}]}')
    yield Figure("the killed replica's share of the work until then", 100 * share, "%", least=30)
    yield Figure(f"of {calls} calls, failed", sum(o.response is None for o in outcomes), most=0)
    yield Figure("failed without the retry policy", sum(o.response is None for o in bare))
    yield Figure("call, slowest", max(o.millis for o in outcomes), "ms")


def _run(survivor: Served, victim: Served, calls: int, config: str) -> tuple[list[Outcome], float]:
    remaining = enumerate(workload.hints(calls, millis=SEARCH_MILLIS))
    before, used = (victim.cpu_seconds(), survivor.cpu_seconds()), list[float]()

    def client(_: int) -> list[Outcome]:
        outcomes = []
        for number, request in remaining:
            if number == calls // 2:
                used.extend((victim.cpu_seconds() - before[0], survivor.cpu_seconds() - before[1]))
                victim.process.kill()
            outcomes.append(ask(stub, request))
        return outcomes

    target = f"ipv4:{survivor.address},{victim.address}"
    with connected(target, ("grpc.service_config", config)) as stub:
        return together(CLIENTS, client), used[0] / sum(used)
