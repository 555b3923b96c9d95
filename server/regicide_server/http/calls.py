"""The table of methods as a Connect application, which also speaks gRPC-Web."""

import asyncio
import io
import math
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Executor
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message
from google.rpc import code_pb2
from google.rpc.error_details_pb2 import BadRequest
from google.rpc.status_pb2 import Status
from protobuf import wkt

from regicide_engine import InputError
from regicide_server.dispatch import CallError, Dispatcher, Reader
from regicide_service.decoding import decoded
from regicide_service.limits import MAX_REQUEST_BYTES
from regicide_service.methods import METHODS, Method
from regicide_service.wire import json_form

Request = RequestContext[Any, Any]


class Calls(ConnectASGIApplication[None]):
    """The event loop only carries bytes. A request is read and answered on `threads`.

    Without `streams`, a streaming method answers once, with a JSON list of all its responses.
    """

    def __init__(self, dispatcher: Dispatcher, threads: Executor, *, streams: bool) -> None:
        self._dispatcher, self._threads, self._streams = dispatcher, threads, streams
        super().__init__(
            service=None,
            endpoints=lambda _: {path: self._endpoint(method) for path, method in METHODS.items()},
            interceptors=[_TokenCheck(dispatcher)],
            read_max_bytes=MAX_REQUEST_BYTES,
            codecs=[_Binary(), _Json()],
        )

    @property
    def path(self) -> str:
        return "/"

    def _endpoint(self, method: Method) -> Any:
        streams = method.streams and self._streams
        info: MethodInfo[Any, Message] = MethodInfo(
            name=method.name,
            service_name=method.service,
            input=method.request,
            output=method.response,
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=StreamType.SERVER_STREAM if streams else StreamType.UNARY,
        )
        if streams:
            return Endpoint.server_stream(info, partial(self._stream, method))
        return Endpoint.unary(info, partial(self._single, method))

    async def _single(self, method: Method, read: Reader, request: Request) -> Any:
        async with aclosing(self._stream(method, read, request)) as responses:
            return [each async for each in responses] if method.streams else await anext(responses)

    async def _stream(
        self, method: Method, read: Reader, request: Request
    ) -> AsyncGenerator[Message, None]:
        """The library cancels or closes this when the client leaves, and at its deadline."""
        caller = _Caller(request)
        responses = self._dispatcher.answer(method, read, caller)
        step = self._threads.submit(next, responses)
        try:
            while not method.is_last(response := await asyncio.wrap_future(step)):
                yield response
                step = self._threads.submit(next, responses)
            yield response
        except CallError as error:
            raise _error_of(error.status) from None
        finally:
            caller.leave()
            step.add_done_callback(lambda _: responses.close())


class _Caller:
    """The `Caller` of one HTTP request."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._is_active = True
        self._on_end: Callable[[], None] = lambda: None

    def peer(self) -> str:
        return f"http:{self._request.client_address}"

    def is_active(self) -> bool:
        return self._is_active

    def time_remaining(self) -> float:
        millis = self._request.timeout_ms
        return math.inf if millis is None else max(millis / 1000, 0)

    def add_callback(self, on_end: Callable[[], None], /) -> bool:
        self._on_end = on_end  # Set first: `leave` may be running on the other thread.
        return self._is_active

    def leave(self) -> None:
        self._is_active = False
        self._on_end()


class _TokenCheck:
    """The library runs it before it reads a request's body."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    async def on_start(self, ctx: Request) -> None:
        if not self._dispatcher.accepts(ctx.request_headers.get("authorization", "").encode()):
            ctx.response_headers["www-authenticate"] = "Bearer"
            path = f"/{ctx.method.service_name}/{ctx.method.name}"
            raise _error_of(self._dispatcher.refuse(path, _Caller(ctx)))

    async def on_end(self, token: None, ctx: Request, error: Exception | None, /) -> None:
        pass


class _Binary:
    """A codec whose `decode` gives a `Reader`, to be run once the call has been admitted."""

    def name(self) -> str:
        return "proto"

    def encode(self, message: Message) -> bytes:
        return message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: Any) -> Reader:
        return partial(self._read, bytes(data), message_class())

    def _read(self, data: bytes, message: Message) -> Message:
        with suppress(DecodeError):
            message.ParseFromString(data)
            return message
        raise InputError("", f"the body is not a binary {message.DESCRIPTOR.name}")


class _Json(_Binary):
    def name(self) -> str:
        return "json"

    def encode(self, message: Message | list[Message]) -> bytes:
        if isinstance(message, list):
            return b"[%b]" % b",\n".join(map(self.encode, message))
        return json_form.compact(message).encode()

    def _read(self, data: bytes, message: Message) -> Message:
        return json_form.parse(message, decoded(io.BytesIO(data)).read())


class _Violations(ErrorDetail):
    """A packed `BadRequest`. Connect also shows its `value` as JSON, under `debug`."""

    def value(self, *_: Any) -> Any:
        violations = BadRequest.FromString(self.message_bytes)
        return wkt.Struct.from_json(json_format.MessageToJson(violations))


def _error_of(status: Status) -> ConnectError:
    details = [_Violations(wkt.Any(type_url=d.type_url, value=d.value)) for d in status.details]
    return ConnectError(Code[code_pb2.Code.Name(status.code)], status.message, details)
