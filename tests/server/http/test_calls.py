"""The HTTP transport gives what gRPC gives, and shares its places, token, metrics and drain."""

import base64
import json
import logging
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
import pytest
from google.protobuf import json_format

from benchmarks.load.auth import REQUESTS
from regicide_api.v1 import referee_pb2, solver_pb2
from regicide_engine import Record
from regicide_server import limits
from regicide_service.handlers import Service
from regicide_service.wire.record import write_record
from tests.server.certificates import tls
from tests.server.http.client import BY_NAME, FORMS, body_of, call, connect, get, receive, send
from tests.server.support import ENDLESS, PATIENCE, eventually, request, running, streamed

forms = pytest.mark.parametrize("form", FORMS)


def repeatable(name):
    message = type(REQUESTS[name])()
    message.CopyFrom(REQUESTS[name])
    if hasattr(message, "limit"):
        message.limit.simulations, message.seed = 30, 1
    return message


@pytest.mark.parametrize("name", BY_NAME)
def test_every_method_answers_in_every_form_as_over_grpc(served, name):
    method, message = BY_NAME[name], repeatable(name)
    codec = method.request.SerializeToString, method.response.FromString
    *_, expected = served.channel.unary_stream(method.path, *codec)(message, timeout=PATIENCE)
    for form in FORMS:
        reply = call(served, name, message, form)
        assert (reply.code, reply.messages[-1]) == ("ok", expected)


@forms
def test_errors_keep_their_code_and_field(served, form):
    bad = {"enemy": "JH", "hand": ["2C", "é%"]}
    unfinished = write_record(Record.parse("players=2 hand=2C enemy=JH first_player=1"))
    illegal = referee_pb2.PlayGameRequest(moves=[{"kind": "MOVE_KIND_YIELD"}])
    for name, message, code, field in [
        ("Recommend", request(bad), "invalid_argument", "state.hand"),
        ("StreamRecommend", streamed(bad), "invalid_argument", "state.hand"),
        ("PlayGame", illegal, "invalid_argument", "moves[0]"),
        (
            "Recommend",
            solver_pb2.RecommendRequest(record=unfinished),
            "failed_precondition",
            "record",
        ),
    ]:
        method, reply = BY_NAME[name], call(served, name, message, form)
        over_grpc = served.channel.unary_stream(method.path)(message.SerializeToString())
        assert (reply.code, reply.fields, reply.text) == (code, [field], over_grpc.details())


@forms
def test_a_deadline_shortens_the_search(served, form, monkeypatch):
    """Nearly all of a long deadline is held in reserve, so even a busy machine meets it."""
    monkeypatch.setattr(limits, "DEADLINE_ROUNDING", 1 - 0.3 / PATIENCE)
    millis = str(1000 * PATIENCE)
    header = {"grpc_timeout": f"{millis}m"} if "grpc" in form else {"connect_timeout_ms": millis}
    (answer,) = call(served, "Recommend", request(limit=ENDLESS), form, **header).messages
    assert answer.recommendations
    assert answer.stats.stop_reason == solver_pb2.STOP_REASON_DEADLINE


def plain_json(served, name, text):
    with closing(connect(served)) as connection:
        connection.request("POST", BY_NAME[name].path, text, {"content-type": "application/json"})
        response = connection.getresponse()
        return response.status, json.loads(response.read())


@pytest.mark.parametrize("name", ["ReviewGame", "AnalyzeDeal", "StreamRecommend"])
def test_a_stream_asked_in_plain_json_is_one_list(served, name):
    message = repeatable(name)
    status, responses = plain_json(served, name, json_format.MessageToJson(message))
    streamed = list(map(json_format.MessageToDict, call(served, name, message).messages))
    assert (status, responses[-1]) == (200, streamed[-1])
    assert responses == streamed or name != "ReviewGame"  # The others report by the clock.
    status, error = plain_json(served, name, '{"colour": 1}')
    assert (status, error["code"]) == (400, "invalid_argument")
    assert error["message"].startswith("unknown field 'colour'")


def test_grpc_web_text_may_come_in_padded_pieces_cut_anywhere(served):
    def sent(pieces):
        with closing(connect(served)) as connection:
            headers = {"content-type": "application/grpc-web-text+proto"}
            connection.request("POST", BY_NAME["Recommend"].path, iter(pieces), headers)
            return receive(connection, "Recommend", "grpc-web-text")

    body = body_of("Recommend", request(), "grpc-web-text")
    text = base64.encodebytes(body[:4]) + base64.encodebytes(body[4:])
    expected = call(served, "Recommend", request()).messages
    assert sent(text[at : at + 3] for at in range(0, len(text), 3)).messages == expected
    assert (sent([body]).code, sent([body]).text) == ("invalid_argument", "the body is not base64")


@pytest.mark.parametrize("form", ["connect+json", "grpc-web+proto"])
@pytest.mark.parametrize("name", ["Recommend", "StreamRecommend"])
def test_a_client_that_leaves_frees_its_worker(name, form):
    with running(http_port=0) as served:
        with closing(connect(served)) as connection:
            send(connection, name, request(limit=ENDLESS), form)
            served.reaches("workers_busy", 1)
        served.reaches("calls_total", 1, method=name, code="CANCELLED")
        assert served.metric("calls_in_flight") == served.metric("workers_busy") == 0


def test_both_transports_share_the_places_the_metrics_and_the_log(caplog):
    caplog.set_level(logging.DEBUG, "regicide")
    with running(http_port=0, max_calls=1) as served:
        over_grpc = served.stub.Recommend.future(request(limit=ENDLESS))
        served.reaches("calls_in_flight", 1)
        reply = call(served, "Recommend", request())
        assert (reply.status, reply.code) == (429, "resource_exhausted")
        over_grpc.cancel()
        served.reaches("calls_in_flight", 0)
        with closing(connect(served)) as connection:
            send(connection, "Recommend", request(limit=ENDLESS))
            served.reaches("calls_in_flight", 1)
            refused = served.stub.Recommend.future(request()).code()
        assert refused is grpc.StatusCode.RESOURCE_EXHAUSTED
        assert served.metric("calls_total", method="Recommend", code="RESOURCE_EXHAUSTED") == 2
    logged = [record.fields for record in caplog.records if record.message == "call"]
    transports = [line["peer"][:4] for line in logged if line["code"] == "RESOURCE_EXHAUSTED"]
    assert transports == ["http", "ipv4"]


@forms
def test_every_method_but_health_needs_the_token(keys, form):
    with running(http_port=0, token=keys.token) as served:
        for header in ("", keys.token, f"Bearer {keys.token[:-1]}", f"Bearer {keys.token}é"):
            replies = [
                call(served, *asked, form, authorization=header) for asked in REQUESTS.items()
            ]
            assert {(reply.code, len(reply.messages)) for reply in replies} == {
                ("unauthenticated", 0)
            }
        assert served.metric("calls_total", method="PlayGame", code="UNAUTHENTICATED") == 4
        assert plain_json(served, "ReviewGame", "{}")[0] == 401
        assert call(
            served, "Recommend", request(), form, authorization=f"Bearer {keys.token}"
        ).messages
        assert get(served, "/healthz").status == 200


def test_mutual_tls_guards_the_whole_port(keys):
    def context(*identity):
        context = ssl.create_default_context(cafile=keys.ca)
        if identity:
            context.load_cert_chain(*identity)
        return context

    with running(http_port=0, tls_client_ca=keys.ca, **tls(keys)) as served:
        assert served.server.http_url.startswith("https://")
        client = context(keys.client_cert, keys.client_key)
        assert call(served, "Recommend", request(), tls=client).messages
        for stranger in (None, context(), context(keys.stranger_cert, keys.stranger_key)):
            with pytest.raises((ConnectionError, ssl.SSLError)):
                get(served, "/healthz", tls=stranger)


def test_health_follows_warming_and_a_drain_lets_calls_finish():
    class Held(Service):
        go = threading.Event()

        def recommend(self, *arguments):
            assert self.go.wait(PATIENCE)
            return super().recommend(*arguments)

    with (
        running(Held(), warm=False, http_port=0, drain_seconds=PATIENCE) as served,
        ThreadPoolExecutor(2) as pool,
    ):
        assert (get(served, "/healthz").status, get(served, "/healthz").text) == (
            503,
            "NOT_SERVING\n",
        )
        served.server.warm_up()
        assert get(served, "/healthz").text == "SERVING\n"
        first = pool.submit(call, served, "Recommend", request())
        served.reaches("workers_busy", 1)
        stopped = pool.submit(served.server.stop)
        eventually(lambda: get(served, "/healthz").status == 503)
        Held.go.set()
        (answer,) = first.result(PATIENCE).messages
        assert answer.stats.stop_reason == solver_pb2.STOP_REASON_SIMULATIONS
        stopped.result(PATIENCE)
        with pytest.raises(ConnectionError):
            get(served, "/healthz")


def test_stopping_lets_a_stream_end_with_what_it_has():
    with running(http_port=0) as served, closing(connect(served)) as connection:
        send(connection, "StreamRecommend", streamed(limit=ENDLESS))
        served.reaches("workers_busy", 1)
        served.server.stop()
        last = receive(connection, "StreamRecommend").messages[-1]
    assert (last.final, last.stats.stop_reason) == (True, solver_pb2.STOP_REASON_SHUTDOWN)


def test_a_reader_that_has_stalled_holds_no_worker_and_no_drain():
    class Wordy(Service):
        """One response is more than the sockets hold."""

        def stream_recommend(self, *arguments):
            for response in super().stream_recommend(*arguments):
                response.warnings.append("x" * 2**24)
                yield response

    with running(Wordy(), http_port=0, workers=1) as served, closing(connect(served)) as connection:
        send(connection, "StreamRecommend", streamed(limit=ENDLESS), "connect+proto")
        served.reaches("calls_in_flight", 1)
        assert call(served, "Recommend", request()).messages
        served.reaches("workers_busy", 0)
        assert served.metric("calls_in_flight") == 1
        served.server.stop()
        served.reaches("calls_in_flight", 0)
