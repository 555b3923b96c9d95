"""One admitted call's use of the workers: when its search runs, pauses and ends."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from regicide_api.v1 import solver_pb2
from regicide_server import limits
from regicide_server.schedule.priorities import Priority
from regicide_server.schedule.workers import Workers
from regicide_service.context import Context


class BusyError(Exception):
    """The server cannot take the call on. The text is for the client."""


class Job(Context):
    """Work goes inside `working`, and polls `should_stop` every few milliseconds.

    `usual_cost` is what `bare_cost` has lately been for other calls.
    """

    def __init__(
        self,
        workers: Workers,
        priority: Priority,
        seconds_left: float,
        stopping: threading.Event,
        usual_cost: float,
    ) -> None:
        self.priority = priority
        self.queued_seconds: float | None = None
        """The wait for its first worker; None until it has had one."""
        self._workers = workers
        self._claim = workers.new_claim(priority)
        self._stopping = stopping
        self._usual_cost = usual_cost
        self._arrived = self._turn_began = time.monotonic()
        trusted = seconds_left * (1 - limits.DEADLINE_ROUNDING)
        self._answer_by = self._arrived + max(trusted - limits.DEADLINE_MARGIN_SECONDS, trusted / 2)
        self._worked = self._paused = 0.0
        self._polls = 0
        self._was_shortened = False

    @property
    def lost_time(self) -> bool:
        """Whether other calls took a noticeable part of the time since its search began."""
        return self._paused > limits.NOTICEABLE_PAUSE * self._worked

    @property
    def bare_cost(self) -> float | None:
        """The seconds that it held a worker, if load left it no search at all."""
        return self._worked if self._was_shortened and self._polls == 1 else None

    def cancel(self) -> None:
        """Nobody waits for the answer any more. Any thread may call this."""
        self._workers.withdraw(self._claim)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Hold a worker. A stream enters once for each response, so sending holds none.

        Work that has begun may go on without one, since it is then told to stop at its next poll.
        """
        if self.queued_seconds is None and self._is_hopeless():
            raise BusyError("the server is too busy to answer before the call's deadline")
        self._take_worker()
        if self.queued_seconds is None:
            raise BusyError("no worker came free before the call's deadline")
        try:
            yield
        finally:
            self._leave_worker()

    def should_stop(self) -> bool:
        self.stop_reason = self._reason_to_stop()
        return self.stop_reason is not None

    def spare_threads(self, most: int) -> int:
        return self._workers.lend(self._claim, most)

    def _reason_to_stop(self) -> solver_pb2.StopReason.ValueType | None:
        self._polls += 1
        if (reason := self._reason_apart_from_load()) is not None:
            return reason
        waiting, start_by = self._workers.waiting_hints()
        if not waiting:
            return None
        now = time.monotonic()
        turn, is_hint = now - self._turn_began, self.priority is Priority.HINT
        if is_hint and waiting > limits.WAITING_PER_WORKER * self._workers.count:
            # If each takes no more than this, the whole queue starts in the time that is left.
            share = (start_by - now) * self._workers.count / waiting
            self._was_shortened = self._worked + turn >= share
            return solver_pb2.STOP_REASON_LOAD if self._was_shortened else None
        if not is_hint or turn >= limits.TURN_SECONDS or now >= start_by:
            self._leave_worker()
            self._take_worker()
        return self._reason_apart_from_load()

    def _reason_apart_from_load(self) -> solver_pb2.StopReason.ValueType | None:
        if self._stopping.is_set():
            return solver_pb2.STOP_REASON_SHUTDOWN
        # Nobody reads the answer to a cancelled call, so it needs no reason of its own.
        if self._claim.withdrawn or not self._claim.held or time.monotonic() >= self._answer_by:
            return solver_pb2.STOP_REASON_DEADLINE
        return None

    def _is_hopeless(self) -> bool:
        """Whether the hints ahead, with no search at all, would take more time than it has."""
        now = time.monotonic()
        ahead = self._workers.hints_before(self._start_by(now))
        return ahead * self._usual_cost / self._workers.count > max(self._answer_by - now, 0)

    def _take_worker(self) -> None:
        asked = time.monotonic()
        held = self._workers.acquire(
            self._claim, start_by=self._start_by(asked), give_up_at=self._answer_by
        )
        self._turn_began = time.monotonic()
        if self.queued_seconds is not None:
            self._paused += self._turn_began - asked
        elif held:
            self.queued_seconds = self._turn_began - asked

    def _leave_worker(self) -> None:
        self._worked += time.monotonic() - self._turn_began
        self._workers.release(self._claim)

    def _start_by(self, now: float) -> float:
        """Background work keeps its order of arrival, so few such searches hold memory at once."""
        if self.priority is Priority.BACKGROUND:
            return self._arrived
        return now + min(limits.TARGET_WAIT_SECONDS, (self._answer_by - now) / 2)
