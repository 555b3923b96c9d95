"""Which calls the server takes on."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from regicide_server.schedule import limits
from regicide_server.schedule.ticket import BusyError, Ticket
from regicide_server.schedule.workers import Priority, Workers


class Admission:
    """A bounded number of places, each with a ticket for the workers."""

    def __init__(self, *, workers: int, max_calls: int) -> None:
        self.workers = Workers(workers)
        self._max_calls = max_calls
        self._lock = threading.Lock()
        self._tickets: set[Ticket] = set()
        self._stopping = threading.Event()
        self._bare_cost = 0.0

    def in_flight(self) -> frozenset[Ticket]:
        with self._lock:
            return frozenset(self._tickets)

    @contextmanager
    def admit(self, priority: Priority, seconds_left: float = math.inf) -> Iterator[Ticket]:
        """Hold a place, or raise BusyError at once."""
        ticket = Ticket(self.workers, priority, seconds_left, self._stopping, self._bare_cost)
        with self._lock:
            if not self._has_room(priority):
                raise BusyError("the server is busy; try again")
            self._tickets.add(ticket)
        try:
            yield ticket
        finally:
            with self._lock:
                self._tickets.remove(ticket)
                if (cost := ticket.bare_cost) is not None:
                    self._bare_cost += limits.COST_SMOOTHING * (cost - self._bare_cost)

    def cut_short(self) -> None:
        """From now on, every search answers at once with what it has."""
        self._stopping.set()

    def _has_room(self, priority: Priority) -> bool:
        if len(self._tickets) >= self._max_calls:
            return False
        if priority is Priority.HINT:
            return True
        background = sum(ticket.priority is priority for ticket in self._tickets)
        return background < limits.BACKGROUND_SHARE * self._max_calls
