"""Standard health checking, on threads that solver calls cannot take.

The servicer in grpc_health holds a lock while it waits for gRPC's polling thread to send, and takes
that lock on the polling thread when a watcher leaves. One client arriving as another leaves can
therefore hang the whole server. This one takes no lock on the polling thread.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import grpc
from grpc_health.v1 import health_pb2
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from regicide_service.methods import SERVICE_NAMES

SERVICE_NAME = health_pb2.DESCRIPTOR.services_by_name["Health"].full_name
THREADS = 4
_NAMES = {"", *SERVICE_NAMES}

Send = Callable[[HealthCheckResponse], None]


@dataclass(eq=False, slots=True)
class _Watcher:
    send: Send
    told: bool | None = None
    sending: threading.Lock = field(default_factory=threading.Lock)


class Health:
    """One status, NOT_SERVING at first, for the whole server and for each of its services."""

    def __init__(self) -> None:
        self._serving = False
        self._watchers: set[_Watcher] = set()
        self._senders = ThreadPoolExecutor(THREADS, "watch")

    def report(self, *, serving: bool) -> None:
        self._serving = serving
        for watcher in self._watchers.copy():
            self._senders.submit(self._update, watcher)

    def add_to(self, server: grpc.Server) -> None:
        check, watch = partial(self._check), partial(self._watch)
        # gRPC reads these attributes of a handler. A non-blocking one holds no thread while idle.
        vars(check).update(experimental_thread_pool=ThreadPoolExecutor(THREADS, "health"))
        vars(watch).update(experimental_thread_pool=self._senders, experimental_non_blocking=True)
        codec = HealthCheckRequest.FromString, HealthCheckResponse.SerializeToString
        handlers: dict[str, grpc.RpcMethodHandler[HealthCheckRequest, HealthCheckResponse]] = {
            "Check": grpc.unary_unary_rpc_method_handler(check, *codec),
            "Watch": grpc.unary_stream_rpc_method_handler(watch, *codec),
        }
        # Registered methods are accepted in turn, so a check does not queue behind a burst.
        server.add_registered_method_handlers(SERVICE_NAME, handlers)

    def _check(
        self, request: HealthCheckRequest, context: grpc.ServicerContext
    ) -> HealthCheckResponse:
        if request.service not in _NAMES:
            context.abort(grpc.StatusCode.NOT_FOUND, "no such service")
        return _response(self._serving)

    def _watch(
        self, request: HealthCheckRequest, context: grpc.ServicerContext, send: Send
    ) -> None:
        if request.service not in _NAMES:
            send(HealthCheckResponse(status=HealthCheckResponse.SERVICE_UNKNOWN))
            return
        watcher = _Watcher(send)
        self._watchers.add(watcher)
        if not context.add_callback(lambda: self._watchers.discard(watcher)):
            self._watchers.discard(watcher)
        self._update(watcher)

    def _update(self, watcher: _Watcher) -> None:
        with watcher.sending:
            if watcher.told != (serving := self._serving):
                watcher.told = serving
                watcher.send(_response(serving))


def _response(serving: bool) -> HealthCheckResponse:
    return HealthCheckResponse(status="SERVING" if serving else "NOT_SERVING")
