"""What the server tells its operator: metrics, the log, and what it is."""

import hashlib
import json
import os
from contextlib import closing
from http.client import HTTPConnection

import pytest
from prometheus_client.parser import text_string_to_metric_families

from regicide_api.v1 import solver_pb2
from regicide_server.ops import logs
from regicide_service.handlers import Service
from regicide_service.version import version
from regicide_solver.network.folder import weights_path
from tests import ROOT
from tests.server.support import PATIENCE, eventually, request, running

OPERATIONS = ROOT / "docs" / "operations.md"


def test_server_info_names_the_weights_and_limits_that_hold(stub):
    info = stub.GetServerInfo(solver_pb2.GetServerInfoRequest())
    assert info.version == version()
    assert [weights.players for weights in info.weights] == [1, 2, 3, 4]
    assert info.weights[0].sha256 == hashlib.sha256(weights_path(1).read_bytes()).hexdigest()
    assert info.weights[0].recipes
    assert info.limits.workers == 2
    for most, other in (("millis", "simulations"), ("simulations", "millis")):
        bound = getattr(info.limits, f"max_{most}")
        assert stub.Recommend(request(limit={most: bound, other: 0})).recommendations
        assert stub.Recommend.future(request(limit={most: bound + 1, other: 0})).exception()


def scrape(address):
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        connection.request("GET", "/metrics")
        return connection.getresponse().read().decode()


def test_metrics_count_what_happened_and_are_documented():
    with running(metrics_port=0) as served:
        served.stub.Recommend(request())
        served.stub.Recommend.future(request(top=0)).exception()
        assert served.server.metrics_address.startswith("127.0.0.1:")
        text = scrape(served.server.metrics_address)
    assert {
        'regicide_calls_total{code="OK",method="Recommend"} 1.0',
        'regicide_calls_total{code="INVALID_ARGUMENT",method="Recommend"} 1.0',
        'regicide_call_seconds_count{method="Recommend"} 2.0',
        'regicide_searches_total{stop_reason="STOP_REASON_SIMULATIONS"} 1.0',
        "regicide_simulations_total 50.0",
        "regicide_workers 2.0",
    } <= set(text.splitlines())
    page = OPERATIONS.read_text(encoding="utf-8")
    for family in text_string_to_metric_families(text):
        if family.name.startswith("regicide_") and not family.name.endswith("_created"):
            assert f"`{family.name}" in page


def test_metrics_are_off_by_default_and_their_port_in_use_is_an_error():
    with running(warm=False) as served:
        assert served.server.metrics_address is None
        port = int(served.server.address.rpartition(":")[2])
        with (
            pytest.raises(OSError, match=f"cannot listen for metrics on 127.0.0.1:{port}: "),
            running(warm=False, metrics_port=port),
        ):
            pass


def test_the_log_has_a_json_line_for_each_call_and_no_secret_or_client_text(keys, tmp_path):
    with (
        (tmp_path / "log").open("wb") as file,
        logs.as_json("debug", file.fileno()),
        running(token=keys.token) as served,
    ):
        for token, sent in (
            (keys.token, request()),
            (keys.token, request({"enemy": "typed\n"})),
            ("guessed", request()),
        ):
            metadata = [("authorization", f"Bearer {token}")]
            served.stub.Recommend.future(sent, metadata=metadata).exception()
    text = (tmp_path / "log").read_text()
    calls = [entry for entry in map(json.loads, text.splitlines()) if entry["message"] == "call"]
    assert [call["code"] for call in calls] == ["OK", "INVALID_ARGUMENT", "UNAUTHENTICATED"]
    assert (calls[0]["method"], calls[0]["simulations"]) == ("Recommend", 50)
    assert not any(secret in text for secret in (keys.token, "guessed", "typed"))


def test_an_unread_log_drops_lines_and_then_says_so(monkeypatch):
    monkeypatch.setattr(logs, "BACKLOG_LINES", 5)
    reader, writer = os.pipe()
    with os.fdopen(reader) as lines, os.fdopen(writer), logs.as_json("info", writer):
        for _ in range(200):
            logs.logger.info("x" * 2 * logs.LONGEST_TEXT)

        def reports_a_gap():
            logs.logger.info("more")
            entry = json.loads(lines.readline())
            assert len(entry["message"]) <= logs.LONGEST_TEXT
            return entry.get("lines_dropped", 0) > 0

        eventually(reports_a_gap)
        monkeypatch.setattr(logs, "BACKLOG_LINES", 1000)
        logs.logger.info("last")
        assert any('"last"' in line for line in lines)


def test_a_server_uses_and_describes_the_weights_that_it_is_given(stub):
    folder = ROOT / "tests/released/samples/weights"
    with running(Service(folder)) as served:
        info = served.stub.GetServerInfo(solver_pb2.GetServerInfoRequest())
        assert served.stub.Recommend(request()) != stub.Recommend(request())
    files = [weights_path(players, folder).read_bytes() for players in (1, 2, 3, 4)]
    assert [w.sha256 for w in info.weights] == [hashlib.sha256(f).hexdigest() for f in files]
