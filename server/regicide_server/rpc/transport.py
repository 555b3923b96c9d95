"""A gRPC server for the table of methods, with health and reflection."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn, TypeAlias

import grpc
from google.protobuf.message import Message
from grpc_status import rpc_status

from regicide_server import limits
from regicide_server.dispatch import CallError, Dispatcher
from regicide_server.ops import ports
from regicide_server.ops.addresses import joined
from regicide_server.ops.credentials import ServerTls
from regicide_server.rpc import health, reflection
from regicide_service.limits import MAX_REQUEST_BYTES
from regicide_service.methods import METHODS, SERVICE_NAMES, Method

OPTIONS = (
    ("grpc.so_reuseport", 0),  # Otherwise a second server shares the port in silence.
    ("grpc.max_receive_message_length", MAX_REQUEST_BYTES),
    ("grpc.keepalive_time_ms", limits.KEEPALIVE_MILLIS),
    ("grpc.keepalive_timeout_ms", limits.KEEPALIVE_MILLIS),
    ("grpc.http2.ping_timeout_ms", limits.KEEPALIVE_MILLIS),
    # A client may ping as often. By default it would be dropped for that during a long search.
    ("grpc.http2.min_ping_interval_without_data_ms", limits.KEEPALIVE_MILLIS // 2),
)
_OPEN = {f"/{health.SERVICE_NAME}/{method}" for method in ("Check", "Watch")}

Handler: TypeAlias = "grpc.RpcMethodHandler[Any, Any]"


class GrpcTransport:
    def __init__(self, dispatcher: Dispatcher, host: str, port: int, tls: ServerTls | None) -> None:
        threads = ThreadPoolExecutor(dispatcher.admission.max_calls + limits.SPARE_THREADS, "call")
        self._server = server = grpc.server(
            threads,
            interceptors=[_TokenCheck(dispatcher)] if dispatcher.token else [],
            options=OPTIONS,
        )
        for method in METHODS.values():
            handlers = {method.name: _handler(dispatcher, method)}
            server.add_registered_method_handlers(method.service, handlers)
        self._health = health.Health()
        self._health.add_to(server)
        reflection.add_to(server, [*SERVICE_NAMES, health.SERVICE_NAME])
        with ports.explaining(f"cannot listen on {joined(host, port)}"):
            self.address = joined(host, self._listen(host, port, tls))
        self._stopped: threading.Event | None = None
        server.start()

    def report(self, *, serving: bool) -> None:
        self._health.report(serving=serving)

    def close(self) -> None:
        self._stopped = self._stopped or self._server.stop(threading.TIMEOUT_MAX)

    def abort(self) -> None:
        self._server.stop(0)

    def has_stopped(self) -> bool:
        return self._stopped is not None and self._stopped.is_set()

    def _listen(self, host: str, port: int, tls: ServerTls | None) -> int:
        # gRPC does not say why a bind failed, and is content with one of a name's addresses.
        for trial in ports.bind(host, port):
            trial.close()
        if tls is None:
            return self._server.add_insecure_port(joined(host, port))
        authority = tls.client_authority
        credentials = grpc.ssl_server_credentials([tls.identity], authority, bool(authority))
        return self._server.add_secure_port(joined(host, port), credentials)


def _handler(dispatcher: Dispatcher, method: Method) -> Handler:
    def stream(request: Message, context: grpc.ServicerContext) -> Iterator[Message]:
        try:
            yield from dispatcher.answer(method, lambda: request, context)
        except CallError as error:
            context.abort_with_status(rpc_status.to_status(error.status))

    codec = method.request.FromString, method.response.SerializeToString
    if method.streams:
        return grpc.unary_stream_rpc_method_handler(stream, *codec)
    return grpc.unary_unary_rpc_method_handler(lambda *call: next(stream(*call)), *codec)


class _TokenCheck(grpc.ServerInterceptor):
    """It guards every RPC but health, reflection included."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], "Handler | None"],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> "Handler | None":
        path, metadata = handler_call_details.method, handler_call_details.invocation_metadata
        header = str(dict(metadata).get("authorization", "")).encode(errors="replace")
        if path in _OPEN or self._dispatcher.accepts(header):
            return continuation(handler_call_details)
        # This kind of handler fits any RPC, and runs without waiting for a request.
        return grpc.stream_stream_rpc_method_handler(partial(self._refuse, path))

    def _refuse(self, path: str, _: object, context: grpc.ServicerContext) -> NoReturn:
        context.abort_with_status(rpc_status.to_status(self._dispatcher.refuse(path, context)))
