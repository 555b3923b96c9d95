"""What surrounds every solver call: admission, a status for each failure, metrics and the log."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import grpc
from google.rpc.code_pb2 import FAILED_PRECONDITION, INTERNAL, INVALID_ARGUMENT, RESOURCE_EXHAUSTED
from google.rpc.error_details_pb2 import BadRequest
from google.rpc.status_pb2 import Status
from grpc_status import rpc_status

from regicide_api.v1 import solver_pb2
from regicide_engine import InputError
from regicide_engine.errors import NotYourTurnError
from regicide_server.ops import logs
from regicide_server.ops.metrics import Metrics
from regicide_server.schedule.admission import Admission
from regicide_server.schedule.ticket import BusyError, Ticket
from regicide_server.schedule.workers import Priority


@dataclass(slots=True)
class Call:
    """A call in progress, and what will be reported of it."""

    method: str
    context: grpc.ServicerContext
    began: float
    ticket: Ticket | None = None
    stats: solver_pb2.SearchStats | None = None
    """Of its search, once that has ended."""


class Calls:
    def __init__(self, admission: Admission, metrics: Metrics) -> None:
        self._admission = admission
        self._metrics = metrics

    @contextmanager
    def observed(self, method: str, context: grpc.ServicerContext) -> Iterator[Call]:
        """Turn the call's failure into a status, and report how it ended."""
        call = Call(method, context, time.monotonic())
        try:
            yield call
        except GeneratorExit:  # gRPC drops the stream of a client that has gone.
            self.report(call, grpc.StatusCode.CANCELLED)
            raise
        except Exception as error:
            status = rpc_status.to_status(_status_for(error, method))
            self.report(call, status.code)
            context.abort_with_status(status)
        self.report(call, grpc.StatusCode.OK)

    @contextmanager
    def admitted(self, call: Call, priority: Priority) -> Iterator[Ticket]:
        """Hold a place, with a ticket that follows the call's deadline and cancellation."""
        # With no deadline, gRPC reports some 9e18 seconds.
        with self._admission.admit(priority, call.context.time_remaining()) as ticket:
            call.ticket = ticket
            if not call.context.add_callback(ticket.cancel):
                ticket.cancel()
            yield ticket

    def report(self, call: Call, code: grpc.StatusCode) -> None:
        """Count and log a call that ends with `code`, unless its client has stopped waiting."""
        seconds, stats = time.monotonic() - call.began, call.stats
        if not call.context.is_active():
            late = call.context.time_remaining() <= 0
            code = grpc.StatusCode.DEADLINE_EXCEEDED if late else grpc.StatusCode.CANCELLED
            stats = None
        queued = call.ticket.queued_seconds if call.ticket else None
        self._metrics.count_call(call.method, code, seconds, queued)
        if stats is not None:
            self._metrics.count_search(stats)
        if logs.logger.isEnabledFor(logging.DEBUG):
            _log(call, code, seconds, queued)


def _status_for(error: Exception, method: str) -> Status:
    if isinstance(error, BusyError):
        return Status(code=RESOURCE_EXHAUSTED, message=str(error))
    if isinstance(error, InputError):
        details = BadRequest()
        details.field_violations.add(field=error.field, description=error.reason)
        code = FAILED_PRECONDITION if isinstance(error, NotYourTurnError) else INVALID_ARGUMENT
        status = Status(code=code, message=str(error))
        status.details.add().Pack(details)
        return status
    logs.logger.error("a call failed", exc_info=error, extra=logs.fields(method=method))
    return Status(code=INTERNAL, message="the server failed; its log has the details")


def _log(call: Call, code: grpc.StatusCode, seconds: float, queued: float | None) -> None:
    """Nothing that the client wrote goes into the line."""
    stats = call.stats
    extra = logs.fields(
        method=call.method,
        code=code.name,
        peer=call.context.peer(),
        millis=round(1000 * seconds, 1),
        queued_millis=None if queued is None else round(1000 * queued, 1),
        simulations=stats and stats.simulations,
        stop_reason=stats and solver_pb2.StopReason.Name(stats.stop_reason),
    )
    logs.logger.debug("call", extra=extra)
