"""The right to keep a core busy, and the queue for it.

A worker is a permit, not a thread: a call searches on the thread that its transport gave it.
"""

import bisect
import math
import threading
import time
from dataclasses import dataclass
from operator import attrgetter

from regicide_server.schedule.priorities import Priority

_URGENCY = attrgetter("start_by")


@dataclass(eq=False, slots=True)
class Claim:
    """One call's wish for a worker. Only `Workers` changes it."""

    priority: Priority
    changed: threading.Condition
    start_by: float = 0.0
    held: bool = False
    withdrawn: bool = False
    borrowed: int = 0


class Workers:
    """Hands out workers by priority, then by earliest `start_by`; none before `open`.

    Times are those of `time.monotonic`.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self.busy = 0
        self._lent = 0
        self._is_open = False
        self._lock = threading.Lock()
        self._queues: tuple[list[Claim], ...] = tuple([] for _ in Priority)

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues))

    def waiting_hints(self) -> tuple[int, float]:
        """How many, and when the most urgent should start."""
        with self._lock:
            queue = self._queues[Priority.HINT]
            return len(queue), queue[0].start_by if queue else math.inf

    def hints_before(self, start_by: float) -> int:
        """How many waiting hints would go ahead of one that should start at this time."""
        with self._lock:
            return bisect.bisect(self._queues[Priority.HINT], start_by, key=_URGENCY)

    def open(self) -> None:
        with self._lock:
            self._is_open = True
            self._hand_out()

    def new_claim(self, priority: Priority) -> Claim:
        return Claim(priority, threading.Condition(self._lock))

    def acquire(self, claim: Claim, *, start_by: float, give_up_at: float) -> bool:
        """Wait for a worker. False if the claim is withdrawn or the time runs out first."""
        with self._lock:
            if claim.withdrawn:
                return False
            claim.start_by, queue = start_by, self._queues[claim.priority]
            bisect.insort(queue, claim, key=_URGENCY)
            self._hand_out()
            patience = min(give_up_at - time.monotonic(), threading.TIMEOUT_MAX)
            claim.changed.wait_for(lambda: claim.held or claim.withdrawn, patience)
            if not claim.held:
                queue.remove(claim)
            return claim.held

    def lend(self, claim: Claim, most: int) -> int:
        """Idle workers for a claim that holds one, in place of its last loan.

        A lent worker still counts as free, so no call ever waits for it. The borrower finds it gone
        when it next asks, a few milliseconds later.
        """
        with self._lock:
            self._lent -= claim.borrowed
            claim.borrowed = max(0, min(most, self.count - self.busy - self._lent)) * claim.held
            self._lent += claim.borrowed
            return claim.borrowed

    def release(self, claim: Claim) -> None:
        """Give back the claim's worker, if it has one, and any that it borrowed."""
        with self._lock:
            self._lent -= claim.borrowed
            claim.borrowed = 0
            if claim.held:
                claim.held = False
                self.busy -= 1
                self._hand_out()

    def withdraw(self, claim: Claim) -> None:
        """End the claim's waiting, now and later. Any thread may call this."""
        with self._lock:
            claim.withdrawn = True
            claim.changed.notify()

    def _hand_out(self) -> None:
        for queue in self._queues:
            while queue and self._is_open and self.busy < self.count:
                claim = queue.pop(0)
                claim.held = True
                self.busy += 1
                claim.changed.notify()
