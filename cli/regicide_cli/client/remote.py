"""A client of `regicide serve` that answers and fails as the embedded service does."""

from collections.abc import Iterator
from functools import partial

import grpc
from google.protobuf.message import Message

from regicide_api.v1 import solver_pb2
from regicide_cli.flags.access import Access
from regicide_engine import InputError
from regicide_server.limits import KEEPALIVE_MILLIS
from regicide_server.ops.addresses import is_loopback
from regicide_server.ops.credentials import TOKEN_VARIABLE
from regicide_server.schedule.priorities import Priority, priority_of
from regicide_service.methods import METHODS, Method

REPLY_MILLIS = 5000
"""How long a server may take to accept a connection, or to answer a ping."""
SILENCE_MILLIS = 2 * KEEPALIVE_MILLIS
"""Then the server is pinged. A live one pings sooner itself, so it never gets too many."""
OVERDUE_SECONDS = 60
"""How long an answer may be late, as when the server is busy."""
LONGEST_CAUSE = 200
TLS_FAULTS = {
    "certificate has expired": "its certificate has expired",
    "certificate is not yet valid": "its certificate is not valid yet",
    "certificate_verify_failed": "its certificate is not trusted; give its authority with --tls-ca",
    "hostname verification": "its certificate is for another name; use that name in --server",
    "wrong_version_number": "it does not use TLS; leave out --tls and the --tls-* flags",
}
"""By the words in gRPC's details that reveal each. The first that is found counts."""


class Remote:
    """Has each handler of `Service`, by the same name."""

    def __init__(self, address: str, access: Access) -> None:
        self._address = address
        self._access = access
        self._channel = _open_channel(address, access)
        self._metadata = (("authorization", f"Bearer {access.token}"),) if access.token else ()
        for method in METHODS.values():
            setattr(self, method.handler, partial(self._ask, method))

    def close(self) -> None:
        self._channel.close()

    def _ask(self, method: Method, request: Message) -> Message | Iterator[Message]:
        responses = self._responses(method, request)
        return responses if method.streams else [*responses][-1]

    def _responses(self, method: Method, request: Message) -> Iterator[Message]:
        codec = method.request.SerializeToString, method.response.FromString
        call = self._channel.unary_stream(method.path, *codec)  # One reply is a short stream.
        try:
            yield from call(request, timeout=_timeout(method, request), metadata=self._metadata)
        except grpc.RpcError as error:
            raise self._explained(error.code(), error.details() or "") from None

    def _explained(self, code: grpc.StatusCode, details: str) -> Exception:
        if code in (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.FAILED_PRECONDITION):
            field, colon, reason = details.partition(": ")
            return InputError(field, reason) if colon else InputError("", details)
        if code is grpc.StatusCode.UNAUTHENTICATED:
            return PermissionError(f"{self._address} {self._token_fault()}")
        if code is grpc.StatusCode.UNAVAILABLE:
            return ConnectionError(self._connection_fault(details))
        if code is grpc.StatusCode.DEADLINE_EXCEEDED:
            return TimeoutError(f"{self._address} gave no answer in time")
        return OSError(f"{self._address} answered {code.name}: {details}")

    def _token_fault(self) -> str:
        if self._access.token:
            return f"refused the token in {self._access.token_source}; it is not the server's"
        return f"needs a token; give it with --token-file or {TOKEN_VARIABLE}"

    def _connection_fault(self, details: str) -> str:
        for sign, fault in TLS_FAULTS.items():
            if sign in details.lower():
                return f"no TLS connection to {self._address}: {fault}"
        if "ping timeout" in details or "keepalive" in details:
            return f"{self._address} stopped answering during the call"
        # gRPC ends the details of a failed handshake with the status of the socket, which is OK.
        cause = details.removesuffix(": OK").rpartition(": ")[2][:LONGEST_CAUSE]
        return f"no answer from {self._address} ({cause}); {self._likely_fix(details.lower())}"

    def _likely_fix(self, details: str) -> str:
        """gRPC gives one status for an absent server and for a failed handshake."""
        if "refused" in details or "resolv" in details:
            return "is `regicide serve` running there?"
        if not self._access.tls:
            return "is `regicide serve` running there, and does it need --tls or --tls-ca?"
        return "does it serve TLS, and does it need a --tls-cert from an authority that it trusts?"


def _timeout(method: Method, request: Message) -> float | None:
    """None for work whose time cannot be foreseen. Pings alone watch over that."""
    limit: solver_pb2.Limit = getattr(request, "limit", solver_pb2.Limit())
    is_by_count = limit.HasField("simulations") and not limit.HasField("millis")
    if is_by_count or priority_of(method.name) is Priority.BACKGROUND:
        return None
    # The server keeps a share of any deadline in reserve, which must not shorten the search.
    return 2 * max(limit.millis, 0) / 1000 + OVERDUE_SECONDS


def _open_channel(address: str, access: Access) -> grpc.Channel:
    target = f"dns:///{address}"
    is_direct = is_loopback(address.rpartition(":")[0]) or bool(access.token and not access.tls)
    options = [
        ("grpc.min_reconnect_backoff_ms", REPLY_MILLIS),  # In fact the time for one attempt.
        ("grpc.keepalive_time_ms", SILENCE_MILLIS),
        ("grpc.keepalive_timeout_ms", REPLY_MILLIS),
        ("grpc.http2.ping_timeout_ms", REPLY_MILLIS),
        ("grpc.http2.max_pings_without_data", 0),
        # gRPC would send even loopback's calls, and any plain token, to $https_proxy.
        ("grpc.enable_http_proxy", not is_direct),
    ]
    if not access.tls:
        return grpc.insecure_channel(target, options)
    key, chain = access.identity or (None, None)
    credentials = grpc.ssl_channel_credentials(access.authority, key, chain)
    return grpc.secure_channel(target, credentials, options)
