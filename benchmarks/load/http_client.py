"""Connect calls that look like gRPC's, so that a scenario can go through either transport."""

import http.client
import json
import ssl
from typing import Any
from urllib.parse import urlsplit

import grpc

from regicide_api.v1 import solver_pb2
from regicide_service.methods import METHODS, Method

_BY_NAME = {method.name: method for method in METHODS.values()}
_END_OF_STREAM = 2


class CallError(grpc.RpcError):
    def __init__(self, name: str) -> None:
        self._code = grpc.StatusCode[name.upper()]

    def code(self) -> grpc.StatusCode:
        return self._code


class HttpClient:
    """One connection, which is kept between calls."""

    def __init__(
        self, url: str, tls: ssl.SSLContext | None = None, token: str | None = None
    ) -> None:
        place, self._token = urlsplit(url).netloc, token
        self._connection = (
            http.client.HTTPSConnection(place, context=tls)
            if tls
            else http.client.HTTPConnection(place)
        )

    def Recommend(  # noqa: N802 - as in the stub
        self, request: solver_pb2.RecommendRequest, timeout: float
    ) -> solver_pb2.RecommendResponse:
        return solver_pb2.RecommendResponse.FromString(self.call("Recommend", request, timeout))

    def call(self, name: str, request: Any, timeout: float) -> bytes:
        """The body of an answer. As in gRPC, the client gives up at its deadline."""
        try:
            self.send(_BY_NAME[name], request, timeout)
            response = self._connection.getresponse()
            body = response.read()
        except (OSError, http.client.HTTPException) as error:
            self.close()
            is_late = isinstance(error, TimeoutError)
            raise CallError("deadline_exceeded" if is_late else "unavailable") from None
        if response.status != http.client.OK:
            raise CallError(json.loads(body)["code"])
        if _BY_NAME[name].streams and body[0] == _END_OF_STREAM:
            raise CallError(json.loads(body[5:])["error"]["code"])
        return body

    def send(self, method: Method, request: Any, timeout: float) -> None:
        body, kind = request.SerializeToString(), "proto"
        if method.streams:
            body, kind = len(body).to_bytes(5) + body, "connect+proto"
        headers = {
            "content-type": f"application/{kind}",
            "connect-timeout-ms": str(round(1000 * timeout)),
        }
        if self._token:
            headers["authorization"] = f"Bearer {self._token}"
        self._connection.request("POST", method.path, body, headers)
        self._connection.sock.settimeout(timeout)

    def begin(self, request: solver_pb2.RecommendRequest, timeout: float) -> None:
        """A `Recommend` whose answer is not waited for."""
        self.send(_BY_NAME["Recommend"], request, timeout)

    def close(self) -> None:
        self._connection.close()
