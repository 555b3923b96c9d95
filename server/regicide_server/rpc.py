"""Where a request comes in: gRPC's statuses, deadlines and cancellation around `Service`."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

import grpc

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_engine import InputError
from regicide_server import limits
from regicide_server.service import Service

logger = logging.getLogger("regicide")


class Servicer(solver_pb2_grpc.SolverServiceServicer):
    """Serves `service`. Searches queue for `searches`, and end early once `stopping` is set."""

    def __init__(self, service: Service, searches: Executor, stopping: threading.Event) -> None:
        self._service = service
        self._searches = searches
        self._stopping = stopping
        self._places = threading.BoundedSemaphore(limits.MAX_CALLS)

    def Recommend(
        self, request: solver_pb2.RecommendRequest, context: grpc.ServicerContext
    ) -> solver_pb2.RecommendResponse:
        cutoff = Cutoff(context, self._stopping)
        with self._admitted(context):
            return self._searches.submit(self._service.recommend, request, cutoff.reason).result()

    def PlanDiscard(
        self, request: solver_pb2.PlanDiscardRequest, context: grpc.ServicerContext
    ) -> solver_pb2.PlanDiscardResponse:
        with self._admitted(context):
            return self._service.plan_discard(request)

    @contextmanager
    def _admitted(self, context: grpc.ServicerContext) -> Iterator[None]:
        """Hold one of the places for a call, and turn the call's failure into a status."""
        if not self._places.acquire(blocking=False):
            context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, "the server is busy; try again")
        try:
            yield
        except InputError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
        except CancelledError:
            context.abort(grpc.StatusCode.UNAVAILABLE, "the server is stopping")
        except Exception:
            logger.exception("a call failed")
            context.abort(grpc.StatusCode.INTERNAL, "the server failed; its log has the details")
        finally:
            self._places.release()


class Cutoff:
    """Tells a call's search when to end before its own limit."""

    def __init__(self, context: grpc.ServicerContext, stopping: threading.Event) -> None:
        self._context = context
        self._stopping = stopping
        # With no deadline, gRPC reports some 9e18 seconds.
        self._answer_by = (
            time.monotonic() + context.time_remaining() - limits.DEADLINE_MARGIN_SECONDS
        )

    def reason(self) -> solver_pb2.StopReason.ValueType | None:
        """Why the search must end now, if it must."""
        if self._stopping.is_set():
            return solver_pb2.STOP_REASON_SHUTDOWN
        # Nobody reads the answer to a cancelled call, so it needs no reason of its own.
        if time.monotonic() >= self._answer_by or not self._context.is_active():
            return solver_pb2.STOP_REASON_DEADLINE
        return None
