"""What the HTTP port refuses: strangers, and requests that are too large, slow or malformed."""

import gzip
import json
import random
import socket
from collections import Counter
from unittest import mock

import pytest

from regicide_server import limits
from regicide_service.limits import MAX_REQUEST_BYTES
from tests.cli.support import OPENING, REPEATABLE, loaded_by
from tests.server.http.client import (
    BY_NAME,
    FORMS,
    body_of,
    call,
    encoded,
    frame,
    get,
    is_framed,
    raw_socket,
)
from tests.server.http.conftest import LISTED
from tests.server.http.test_calls import forms, repeatable

SETUP = BY_NAME["GetSetup"].path
HEAD = f"POST {SETUP} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n".encode()


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


def setups(served):
    return served.metric("calls_total", method="GetSetup", code="OK") or 0


def test_a_listed_origin_may_call_and_read_the_trailers(served):
    asked = {
        "access_control_request_method": "POST",
        "access_control_request_headers": "x-grpc-web",
    }
    preflight = get(served, SETUP, "OPTIONS", origin=LISTED, **asked)
    assert (preflight.status, preflight.headers["access-control-allow-origin"]) == (200, LISTED)
    headers = call(served, "GetSetup", b"{}", origin=LISTED).headers
    assert headers["access-control-allow-origin"] == LISTED
    assert "grpc-status-details-bin" in headers["access-control-expose-headers"]
    assert call(served, "GetSetup", b"{}", origin=served.server.http_url).code == "ok"


@pytest.mark.parametrize(
    "origin",
    [
        "https://other.example",
        f"{LISTED}.other.example",
        f"{LISTED}:8",
        "http://127.0.0.1:1",
        "null",
    ],
)
def test_another_origin_gets_no_answer_and_causes_no_work(served, origin):
    before = setups(served)
    preflight = get(served, SETUP, "OPTIONS", origin=origin, access_control_request_method="POST")
    reply = call(served, "GetSetup", b"{}", origin=origin)
    for each in (preflight, reply):
        assert (each.status, each.headers["access-control-allow-origin"]) == (403, None)
    assert "--allow-origin" in reply.text
    assert setups(served) == before


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((own, 200) for own in ("localhost:1", "LOCALHOST.", "[::1]:80", "solver.example")),
        *((name, 403) for name in ("other.example", "localhost.other.example:80", "", "é")),
        ("127.0.0.1.other.example", 403),
        ("localhost:80@other.example", 403),
    ],
)
def test_a_name_that_another_site_points_here_is_refused(served, host, status):
    assert call(served, "GetSetup", b"{}", host=host, origin=f"http://{host}").status == status
    assert get(served, "/healthz", host=host).status == status


def test_what_a_page_can_send_unasked_is_refused(served):
    assert get(served, f"{SETUP}?encoding=json&message=%7B%7D").status == 405
    for kind in ("text/plain", "application/x-www-form-urlencoded", "application/grpc", ""):
        reply = call(served, "GetSetup", b"{}", content_type=kind)
        assert (reply.status, reply.text[:40]) == (415, "Content-Type: expected one of applicatio")
    assert SETUP in get(served, "/regicide_api.v1.GameService/Nothing", "POST").text


@forms
@pytest.mark.parametrize("name", ["ParseRecord", "StreamRecommend"])
def test_a_body_is_limited_before_and_after_decompression(served, name, form):
    def code(data, *, zipped):
        names = ("content_encoding", "connect_content_encoding", "grpc_encoding")
        data, headers = (
            (gzip.compress(data), dict.fromkeys(names, "gzip")) if zipped else (data, {})
        )
        body = frame(data, zipped) if is_framed(name, form) else data
        return call(served, name, body, form, **headers).code

    assert code(encoded(repeatable(name), form), zipped=True) == "ok"
    assert code(b" " * (MAX_REQUEST_BYTES + 1), zipped=False) == "resource_exhausted"
    assert code(b" " * (50 * MAX_REQUEST_BYTES), zipped=True) == "resource_exhausted"


def exchange(served, data):
    with raw_socket(served) as connection, connection.makefile("rb") as file:
        connection.sendall(data)
        head, _, body = file.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)["code"]


@pytest.mark.parametrize("sent", [b"", HEAD, HEAD + b"content-length: 9\r\n\r\n{"])
def test_a_slow_sender_is_dropped_and_holds_no_place(served, sent, monkeypatch):
    monkeypatch.setattr(limits, "SENDING_SECONDS", 0.3)
    assert exchange(served, sent) == (408, "deadline_exceeded")
    assert served.metric("calls_in_flight") == 0


def test_a_trickle_does_not_extend_the_time_to_send(served, monkeypatch):
    monkeypatch.setattr(limits, "SENDING_SECONDS", 0.3)
    with raw_socket(served) as connection:
        connection.sendall(HEAD + b"content-length: 9999\r\n\r\n")
        connection.settimeout(0.02)
        for _ in range(3000):
            try:
                connection.sendall(b" ")
                connection.recv(1)
                return
            except ConnectionError:
                return
            except TimeoutError:
                continue
    pytest.fail("the connection was kept")


@pytest.mark.parametrize(
    "sent",
    [
        b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n",
        b"hello\r\n\r\n",
        HEAD + b"content-length: -1\r\n\r\n",
        HEAD + b"transfer-encoding: chunked\r\n\r\nzz\r\n",
    ],
)
def test_what_is_not_http_is_told_so(served, sent):
    assert exchange(served, sent) == (400, "invalid_argument")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b'{"state": ', "line 1, column 11: not valid JSON"),
        (b"[]", "expected an object"),
        (b"[" * 100_000, "the JSON is nested too deeply"),
        (b'{"stat": {}}', "unknown field 'stat'; did you mean state?"),
        (b'{"\\ud800": 1}', "unknown field '\\ud800'"),
        (b'{"state": {"enemy": "\\ud800"}}', "state.enemy: expected text"),
        (b'{"top": NaN}', "top: expected a whole number"),
        (b'{"top": 1e999}', "top: expected a whole number"),
        (b'{"top": ' + b"9" * 9000 + b"}", "top: expected a whole number"),
        (b'{"levels": {"own": ' + b"9" * 400 + b".5}}", "levels.own: expected a number"),
        (b'{"state": {"hand": [null]}}', "state.hand: expected text"),
        (b"\xff\xfe{", "line 1, column 2: not valid JSON"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_json_is_refused_with_its_cause(served, body, message):
    reply = call(served, "Recommend", body)
    assert (reply.status, reply.text[: len(message)]) == (400, message)


ODD_HEADERS = [
    *[{}] * 12,
    *({name: "gzip"} for name in ("content_encoding", "connect_content_encoding", "grpc_encoding")),
    {"content_encoding": "\xff", "grpc_encoding": "br", "connect_content_encoding": "é"},
    {"connect_timeout_ms": "-1", "grpc_timeout": "é"},
    {"connect_timeout_ms": "9" * 10, "grpc_timeout": "99999999H"},
    {"connect_timeout_ms": "0", "grpc_timeout": "0n"},
    {"connect_protocol_version": "2", "authorization": "\xff"},
    {"host": "localhost:" + "9" * 5000},
]
REFUSALS = {"invalid_argument", "unimplemented", "resource_exhausted", "deadline_exceeded"}


def damaged(data, rng):
    at, noise = rng.randint(0, len(data)), rng.randbytes(rng.randint(1, 3))
    changed = data[:at] + noise + data[at + len(noise) :]
    return rng.choice([data[:at], data[at:], data[:at] + noise + data[at:], changed, data * 2])


@pytest.mark.parametrize("name", BY_NAME)
def test_a_damaged_request_is_answered_or_refused_with_a_reason(served, name):
    rng, codes, message = random.Random(name), Counter(), repeatable(name)
    for _ in range(120):
        form = rng.choice(FORMS)
        body = damaged(body_of(name, message, form), rng)
        if is_framed(name, form) and rng.random() < 0.5:
            body = frame(damaged(encoded(message, form), rng), flags=rng.random() < 0.1)
        deadline = {"connect_timeout_ms": "200", "grpc_timeout": "200m"}  # A limit may have grown.
        reply = call(served, name, body, form, **deadline | rng.choice(ODD_HEADERS))
        assert reply.status != 500, (form, body)
        # Both protocols prescribe `internal` for this one fault of the client's.
        is_unannounced = "compressed message without compression" in reply.text
        assert reply.code == "ok" or is_unannounced or (reply.code in REFUSALS and reply.text)
        codes[reply.code] += 1
    assert codes["invalid_argument"] >= 30


@pytest.mark.parametrize("name", ["TCP_KEEPIDLE", "TCP_KEEPALIVE"])
def test_keep_alive_is_set_by_the_name_that_the_system_has(served, name, monkeypatch):
    for either in ("TCP_KEEPIDLE", "TCP_KEEPALIVE"):
        monkeypatch.delattr(socket, either, raising=False)
    monkeypatch.setattr(socket, name, 1234, raising=False)
    with mock.patch("asyncio.trsock.TransportSocket.setsockopt") as option:
        assert get(served, "/healthz").status == 200
    option.assert_any_call(socket.IPPROTO_TCP, 1234, limits.KEEPALIVE_MILLIS // 1000)


def test_a_hint_loads_nothing_of_the_http_stack(served):
    for line in (
        f"hint {OPENING} {REPEATABLE}",
        f"hint {OPENING} --server {served.server.address}",
    ):
        assert loaded_by(line).isdisjoint({"connectrpc", "h11", "pyqwest", "starlette", "uvicorn"})
