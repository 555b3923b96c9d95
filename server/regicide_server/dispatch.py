"""What every transport does with a call: its token, its place, its status, metrics and the log."""

import hmac
import logging
import time
from collections.abc import Callable, Generator
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from typing import Protocol

from google.protobuf.message import Message
from google.rpc import code_pb2
from google.rpc.error_details_pb2 import BadRequest
from google.rpc.status_pb2 import Status

from regicide_api.v1 import solver_pb2
from regicide_engine.errors import InputError
from regicide_server.ops import logs
from regicide_server.ops.metrics import Metrics
from regicide_server.schedule.admission import Admission
from regicide_server.schedule.job import BusyError, Job
from regicide_server.schedule.priorities import LIGHT_METHODS, priority_of
from regicide_service.calls import code_and_message
from regicide_service.handlers import Service
from regicide_service.methods import METHODS, Method

Reader = Callable[[], Message]
"""Gives a call's request, or raises InputError. It is run only if the call is admitted."""
Responses = Generator[Message, None, None]


class Caller(Protocol):
    """A transport's view of one call's client. gRPC's context is one."""

    def peer(self) -> str: ...
    def is_active(self) -> bool: ...
    def time_remaining(self) -> float: ...
    def add_callback(self, on_end: Callable[[], None], /) -> bool: ...


@dataclass
class CallError(Exception):
    status: Status


@dataclass(frozen=True, slots=True)
class Dispatcher:
    service: Service
    admission: Admission
    metrics: Metrics
    token: str | None = field(repr=False)

    def accepts(self, authorization: bytes) -> bool:
        scheme, _, token = authorization.partition(b" ")
        return self.token is None or (
            scheme.lower() == b"bearer" and hmac.compare_digest(token.strip(), self.token.encode())
        )

    def refuse(self, path: str, caller: Caller) -> Status:
        """Report a call whose token was not accepted."""
        name = METHODS[path].name if path in METHODS else "other"
        self._report(name, caller, time.monotonic(), code_pb2.UNAUTHENTICATED)
        return Status(code=code_pb2.UNAUTHENTICATED, message="the bearer token is missing or wrong")

    def answer(self, method: Method, read: Reader, caller: Caller) -> Responses:
        """The responses, or a CallError. No worker is held while one is sent."""
        began, job, stats = time.monotonic(), None, None
        code: int = code_pb2.CANCELLED  # A transport drops the stream of a client that has gone.
        try:
            with (
                self.admission.admit(priority_of(method.name), caller.time_remaining()) as job,
                closing(self._responses(method, read, job)) as responses,
            ):
                if not caller.add_callback(job.cancel):
                    job.cancel()
                while True:
                    with nullcontext() if method.name in LIGHT_METHODS else job.working():
                        response = next(responses)
                    if method.is_last(response):
                        break
                    yield response
            code, stats = code_pb2.OK, getattr(response, "stats", None)
            if isinstance(response, solver_pb2.GetServerInfoResponse):
                response.limits.workers = self.admission.workers.count
                response.limits.max_calls = self.admission.max_calls
            # A time limit runs on while a search is paused, so the search was shorter than asked.
            if stats and stats.stop_reason == solver_pb2.STOP_REASON_TIME and job.lost_time:
                stats.stop_reason = solver_pb2.STOP_REASON_LOAD
        except Exception as error:
            status = _status_for(error, method.name)
            code = status.code
            raise CallError(status) from None
        finally:
            self._report(method.name, caller, began, code, job, stats)
        yield response

    def _responses(self, method: Method, read: Reader, job: Job) -> Responses:
        yield from method.responses(self.service, read(), job)

    def _report(
        self,
        method: str,
        caller: Caller,
        began: float,
        code: int,
        job: Job | None = None,
        stats: solver_pb2.SearchStats | None = None,
    ) -> None:
        """Count and log a call's end. Nothing that the client wrote goes into either."""
        seconds, name = time.monotonic() - began, code_pb2.Code.Name(code)
        queued = job.queued_seconds if job else None
        if not caller.is_active():
            name, stats = "DEADLINE_EXCEEDED" if caller.time_remaining() <= 0 else "CANCELLED", None
        self.metrics.count_call(method, name, seconds, queued)
        if stats is not None:
            self.metrics.count_search(stats)
        if logs.logger.isEnabledFor(logging.DEBUG):
            extra = logs.fields(
                method=method,
                code=name,
                peer=caller.peer(),
                millis=round(1000 * seconds, 1),
                queued_millis=None if queued is None else round(1000 * queued, 1),
                simulations=stats and stats.simulations,
                stop_reason=stats and solver_pb2.StopReason.Name(stats.stop_reason),
            )
            logs.logger.debug("call", extra=extra)


def _status_for(error: Exception, method: str) -> Status:
    if isinstance(error, BusyError):
        return Status(code=code_pb2.RESOURCE_EXHAUSTED, message=str(error))
    code, message = code_and_message(error, method)
    status = Status(code=code_pb2.Code.Value(code.upper()), message=message)
    if isinstance(error, InputError):
        details = BadRequest()
        details.field_violations.add(field=error.field, description=error.reason)
        status.details.add().Pack(details)
    return status
