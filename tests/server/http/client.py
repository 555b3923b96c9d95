"""Connect and gRPC-Web on a bare HTTP connection, written from their specifications."""

import base64
import http.client
import io
import json
import socket
import struct
from contextlib import closing
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from google.protobuf import json_format
from google.rpc import code_pb2, error_details_pb2, status_pb2

from regicide_service.methods import METHODS
from tests.server.support import PATIENCE

FORMS = ("connect+json", "connect+proto", "grpc-web+proto", "grpc-web+json", "grpc-web-text")
BY_NAME = {method.name: method for method in METHODS.values()}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    messages: list = field(default_factory=list)
    code: str = "ok"
    text: str = ""
    fields: list = field(default_factory=list)
    """Those that the error's details name."""


def connect(served, tls=None):
    place = urlsplit(served.server.http_url).netloc
    if tls is None:
        return http.client.HTTPConnection(place, timeout=PATIENCE)
    return http.client.HTTPSConnection(place, timeout=PATIENCE, context=tls)


def raw_socket(served):
    return socket.create_connection(("127.0.0.1", urlsplit(served.server.http_url).port), PATIENCE)


def get(served, path, verb="GET", tls=None, **headers):
    with closing(connect(served, tls)) as connection:
        connection.request(verb, path, headers=dashed(headers))
        response = connection.getresponse()
        return Reply(response.status, response.headers, text=response.read().decode())


def dashed(headers):
    return {name.replace("_", "-"): value for name, value in headers.items()}


def is_framed(name, form):
    return BY_NAME[name].streams or form.startswith("grpc")


def frame(data, flags=0):
    return struct.pack(">BI", flags, len(data)) + data


def encoded(message, form):
    is_json = form.endswith("json")
    return json_format.MessageToJson(message).encode() if is_json else message.SerializeToString()


def body_of(name, message, form):
    return frame(encoded(message, form)) if is_framed(name, form) else encoded(message, form)


def send(connection, name, body, form=FORMS[0], **headers):
    """`body` is a message, or the bytes to send as they are."""
    kind = form if is_framed(name, form) else form.removeprefix("connect+")
    body = body if isinstance(body, bytes) else body_of(name, body, form)
    body = base64.b64encode(body) if form.endswith("text") else body
    headers = {"content-type": f"application/{kind}"} | dashed(headers)
    connection.request("POST", BY_NAME[name].path, body, headers)


def call(served, name, body, form=FORMS[0], tls=None, **headers):
    with closing(connect(served, tls)) as connection:
        send(connection, name, body, form, **headers)
        return receive(connection, name, form)


def receive(connection, name, form=FORMS[0]):
    response = connection.getresponse()
    reply, new = Reply(response.status, response.headers), BY_NAME[name].response
    if response.status != 200:
        _note_connect_error(reply, json.loads(response.read()))
    elif "grpc-status" in response.headers:
        _note_trailers(reply, response.headers)
    elif not is_framed(name, form):
        reply.messages.append(_decoded(response.read(), new, form))
    else:
        if form.endswith("text"):
            assert response.headers["content-type"].startswith("application/grpc-web-text")
            text = response.read()  # Each message may end in padding.
            groups = (text[at : at + 4] for at in range(0, len(text), 4))
            response = io.BytesIO(b"".join(map(base64.b64decode, groups)))
        while (head := struct.unpack(">BI", response.read(5)))[0] == 0:
            reply.messages.append(_decoded(response.read(head[1]), new, form))
        end = response.read().decode()
        if form.startswith("grpc"):
            _note_trailers(reply, dict(line.split(": ", 1) for line in end.splitlines()))
        elif error := json.loads(end).get("error"):
            _note_connect_error(reply, error)
    return reply


def _decoded(data, new, form):
    return json_format.Parse(data, new()) if form.endswith("json") else new.FromString(data)


def _note_connect_error(reply, error):
    reply.code, reply.text = error["code"], error.get("message", "")
    reply.fields = _fields(_from_base64(detail["value"]) for detail in error.get("details", ()))


def _note_trailers(reply, trailers):
    reply.code = code_pb2.Code.Name(int(trailers["grpc-status"])).lower()
    reply.text = unquote(trailers.get("grpc-message", ""))
    status = status_pb2.Status.FromString(_from_base64(trailers.get("grpc-status-details-bin", "")))
    reply.fields = _fields(detail.value for detail in status.details)


def _from_base64(text):
    return base64.b64decode(text + "===")


def _fields(details):
    requests = map(error_details_pb2.BadRequest.FromString, details)
    return [violation.field for request in requests for violation in request.field_violations]
