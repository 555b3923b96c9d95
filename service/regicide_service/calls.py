"""Calls the service in JSON, with no server. The replies and errors are those of the HTTP API."""

import json
import logging
from collections.abc import Generator

from regicide_api.v1 import solver_pb2
from regicide_engine.errors import InputError, NotYourTurnError, quoted
from regicide_service.context import ALONE, Context, CutOffError
from regicide_service.handlers import Service
from regicide_service.limits import MAX_REQUEST_BYTES
from regicide_service.methods import METHODS
from regicide_service.wire import json_form


def call(
    service: Service, name: str, request: str, context: Context = ALONE
) -> Generator[str, None, None]:
    """Yields `{"reply": ...}` for each response, and `{"error": {"code", "message"}}` on failure.

    `name` is such as `SolverService/Recommend`. Closing the iterator ends the work.
    """
    if (method := METHODS.get(f"/{solver_pb2.DESCRIPTOR.package}.{name}")) is None:
        yield _error("unimplemented", f"there is no method {quoted(name)}")
    elif len(request.encode(errors="replace")) > MAX_REQUEST_BYTES:
        yield _error("resource_exhausted", f"the request is over {MAX_REQUEST_BYTES // 1024} KiB")
    else:
        try:
            message = json_form.parse(method.request(), request)
            for response in method.responses(service, message, context):
                yield f'{{"reply": {json_form.compact(response)}}}'
        except Exception as error:
            yield _error(*code_and_message(error, method.name))


def code_and_message(error: Exception, method: str) -> tuple[str, str]:
    """What a client is told of a handler's error. A fault of ours is logged instead."""
    if isinstance(error, NotYourTurnError):
        return "failed_precondition", str(error)
    if isinstance(error, InputError):
        return "invalid_argument", str(error)
    if isinstance(error, CutOffError) and error.by_shutdown:
        return "unavailable", "the server is stopping"
    if isinstance(error, CutOffError):
        return "deadline_exceeded", "the deadline left too little time"
    extra = {"fields": {"method": method}}
    logging.getLogger("regicide").error("a call failed", exc_info=error, extra=extra)
    return "internal", "the server failed; its log has the details"


def _error(code: str, message: str) -> str:
    return json.dumps({"error": {"code": code, "message": message}})
