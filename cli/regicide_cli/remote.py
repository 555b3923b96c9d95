"""A client of `regicide serve` that answers and fails as the embedded service does."""

from collections.abc import Iterator
from contextlib import contextmanager

import grpc

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_engine import InputError

CONNECT_MILLIS = 5000


class Remote:
    def __init__(self, address: str) -> None:
        self._address = address
        # Despite its name, this option is how long one attempt to connect may take.
        options = [("grpc.min_reconnect_backoff_ms", CONNECT_MILLIS)]
        self._channel = grpc.insecure_channel(f"dns:///{address}", options)
        self._stub = solver_pb2_grpc.SolverServiceStub(self._channel)

    def recommend(self, request: solver_pb2.RecommendRequest) -> solver_pb2.RecommendResponse:
        with self._plain_errors():
            return self._stub.Recommend(request)

    def plan_discard(
        self, request: solver_pb2.PlanDiscardRequest
    ) -> solver_pb2.PlanDiscardResponse:
        with self._plain_errors():
            return self._stub.PlanDiscard(request)

    def close(self) -> None:
        self._channel.close()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            code, details = error.code(), error.details() or ""
            if code is grpc.StatusCode.INVALID_ARGUMENT:
                field, colon, reason = details.partition(": ")
                raise (InputError(field, reason) if colon else InputError("", details)) from None
            if code is grpc.StatusCode.UNAVAILABLE:
                cause = details.rpartition(": ")[2]
                raise ConnectionError(
                    f"no answer from {self._address} ({cause}); is `regicide serve` running there?"
                ) from None
            raise OSError(f"{self._address} answered {code.name}: {details}") from None
