"""Prometheus metrics. Every label's values come from the API, never from a client."""

from functools import cache

import prometheus_client as prometheus

from regicide_api.v1 import solver_pb2
from regicide_server.schedule.admission import Admission

SECONDS = (0.001, 0.005, 0.025, 0.05, 0.1, 0.125, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    """One server's metrics, in a registry of their own."""

    def __init__(self, admission: Admission) -> None:
        self.registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=self.registry)
        calls = self._counter("calls", "Calls that have ended", "method", "code")
        searches = self._counter("searches", "Searches that were answered", "stop_reason")
        self._simulations = self._counter("simulations", "Simulations in those searches")
        duration = self._histogram("call_seconds", "From arrival to the end", "method")
        self._wait = self._histogram("queue_seconds", "From arrival to the first worker")
        # Finding a series by its labels costs more than updating it.
        self._calls, self._duration = cache(calls.labels), cache(duration.labels)
        self._searches = cache(lambda reason: searches.labels(solver_pb2.StopReason.Name(reason)))
        self._watch(admission)

    def count_call(self, method: str, code: str, seconds: float, queued: float | None) -> None:
        self._calls(method, code).inc()
        self._duration(method).observe(seconds)
        if queued is not None:
            self._wait.observe(queued)

    def count_search(self, stats: solver_pb2.SearchStats) -> None:
        self._searches(stats.stop_reason).inc()
        self._simulations.inc(stats.simulations)

    def _watch(self, admission: Admission) -> None:
        workers = admission.workers
        for name, meaning, read in (
            ("calls_in_flight", "Calls that hold a place", lambda: len(admission.in_flight())),
            ("calls_waiting", "Calls that wait for a worker", lambda: workers.waiting),
            ("workers", "Searches that may run at once", lambda: workers.count),
            ("workers_busy", "Searches that are running", lambda: workers.busy),
        ):
            prometheus.Gauge(f"regicide_{name}", meaning, registry=self.registry).set_function(read)

    def _counter(self, name: str, meaning: str, *labels: str) -> prometheus.Counter:
        return prometheus.Counter(f"regicide_{name}", meaning, labels, registry=self.registry)

    def _histogram(self, name: str, meaning: str, *labels: str) -> prometheus.Histogram:
        return prometheus.Histogram(
            f"regicide_{name}", meaning, labels, registry=self.registry, buckets=SECONDS
        )
