"""A client of `regicide serve` that answers and fails as the embedded service does."""

from collections.abc import Iterator
from functools import partial

import grpc
from google.protobuf.message import Message

from regicide_cli.flags.access import Access
from regicide_engine import InputError
from regicide_server.methods import METHODS, Method
from regicide_server.ops.credentials import TOKEN_VARIABLE

CONNECT_MILLIS = 5000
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
            yield from call(request, metadata=self._metadata)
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
        return OSError(f"{self._address} answered {code.name}: {details}")

    def _token_fault(self) -> str:
        if self._access.token:
            return f"refused the token in {self._access.token_source}; it is not the server's"
        return f"needs a token; give it with --token-file or {TOKEN_VARIABLE}"

    def _connection_fault(self, details: str) -> str:
        for sign, fault in TLS_FAULTS.items():
            if sign in details.lower():
                return f"no TLS connection to {self._address}: {fault}"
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


def _open_channel(address: str, access: Access) -> grpc.Channel:
    # Despite its name, this option is how long one attempt to connect may take.
    target, options = f"dns:///{address}", [("grpc.min_reconnect_backoff_ms", CONNECT_MILLIS)]
    if not access.tls:
        return grpc.insecure_channel(target, options)
    key, chain = access.identity or (None, None)
    credentials = grpc.ssl_channel_credentials(access.authority, key, chain)
    return grpc.secure_channel(target, credentials, options)
