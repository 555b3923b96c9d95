"""gRPC-Web's text form, which is its binary form in base64. The Connect library has only that."""

import base64
import binascii
import re

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TYPES = ("application/grpc-web-text", "application/grpc-web-text+proto")
_PIECE = re.compile(rb"[^=]+=*|=+")
"""A sender may pad each piece that it flushes."""


async def translate(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    rest = b""

    async def receive_decoded() -> Message:
        nonlocal rest
        if (message := await receive())["type"] != "http.request":
            return message
        text = rest + b"".join(message.get("body", b"").split())
        end = len(text) - len(text) % 4 if message.get("more_body") else len(text)
        pieces, rest = _PIECE.findall(text[:end]), text[end:]
        try:
            return {**message, "body": b"".join(base64.b64decode(p, validate=True) for p in pieces)}
        except binascii.Error:
            raise ConnectError(Code.INVALID_ARGUMENT, "the body is not base64") from None

    async def send_encoded(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)["content-type"] = TYPES[-1]
        else:
            message["body"] = base64.b64encode(message["body"])
        await send(message)

    MutableHeaders(scope=scope)["content-type"] = "application/grpc-web+proto"
    await app(scope, receive_decoded, send_encoded)
