"""The bearer token's check. It guards every RPC but health, so a new RPC cannot forget it."""

import hmac
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NoReturn

import grpc

from regicide_server.rpc import health
from regicide_server.schedule.calls import Call, Calls

_OPEN = {f"/{health.SERVICE_NAME}/{method}" for method in ("Check", "Watch")}


class TokenCheck(grpc.ServerInterceptor):
    """A refusal is reported under its method's name if that is one of `methods`."""

    def __init__(self, token: str, calls: Calls, methods: Collection[str]) -> None:
        self._token = token.encode()
        self._calls = calls
        self._methods = methods

    def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], "grpc.RpcMethodHandler[Any, Any] | None"],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> "grpc.RpcMethodHandler[Any, Any] | None":
        path, metadata = handler_call_details.method, handler_call_details.invocation_metadata
        if path in _OPEN or self._accepts(dict(metadata).get("authorization", "")):
            return continuation(handler_call_details)
        method = path.rpartition("/")[2]
        # This kind of handler fits any RPC, and runs without waiting for a request.
        return grpc.stream_stream_rpc_method_handler(
            partial(self._refuse, method if method in self._methods else "other")
        )

    def _accepts(self, header: str | bytes) -> bool:
        text = header.encode(errors="replace") if isinstance(header, str) else header
        scheme, _, token = text.partition(b" ")
        return scheme.lower() == b"bearer" and hmac.compare_digest(token.strip(), self._token)

    def _refuse(self, method: str, _: object, context: grpc.ServicerContext) -> NoReturn:
        code = grpc.StatusCode.UNAUTHENTICATED
        self._calls.report(Call(method, context, time.monotonic()), code)
        context.abort(code, "the bearer token is missing or wrong")
