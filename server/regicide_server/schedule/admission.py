"""Which calls the server takes on."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from regicide_server import limits
from regicide_server.schedule.job import BusyError, Job
from regicide_server.schedule.priorities import Priority
from regicide_server.schedule.workers import Workers


class Admission:
    """A bounded number of places, each for a job that shares the workers."""

    def __init__(self, *, workers: int, max_calls: int) -> None:
        self.workers = Workers(workers)
        self.max_calls = max_calls
        self._lock = threading.Lock()
        self._jobs: set[Job] = set()
        self._stopping = threading.Event()
        self._bare_cost = 0.0

    def in_flight(self) -> frozenset[Job]:
        with self._lock:
            return frozenset(self._jobs)

    @contextmanager
    def admit(self, priority: Priority | None, seconds_left: float = math.inf) -> Iterator[Job]:
        """Hold a place, or raise BusyError at once. A job with no priority needs no place."""
        rank = priority or Priority.HINT
        job = Job(self.workers, rank, seconds_left, self._stopping, self._bare_cost)
        if priority is None:
            yield job
            return
        with self._lock:
            if not self._has_room(priority):
                raise BusyError("the server is busy; try again")
            self._jobs.add(job)
        try:
            yield job
        finally:
            with self._lock:
                self._jobs.remove(job)
                if (cost := job.bare_cost) is not None:
                    self._bare_cost += limits.COST_SMOOTHING * (cost - self._bare_cost)

    def cut_short(self) -> None:
        """From now on, every search answers at once with what it has."""
        self._stopping.set()

    def _has_room(self, priority: Priority) -> bool:
        if len(self._jobs) >= self.max_calls:
            return False
        if priority is Priority.HINT:
            return True
        background = sum(job.priority is priority for job in self._jobs)
        return background < limits.BACKGROUND_SHARE * self.max_calls
