"""The settings of `regicide serve`."""

import json
import os
import signal
from dataclasses import fields

import grpc
import pytest

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_cli.flags.arguments import flag_of
from regicide_cli.flags.serve_settings import OPTIONS, variable_of
from regicide_server.ops.settings import Settings
from tests import ROOT
from tests.cli.support import answer, complaint, start
from tests.cli.test_process import ending, posix_only, reaped
from tests.server.support import ENDLESS, PATIENCE, streamed

SERVE = "serve --port 0"


def test_every_setting_has_a_documented_flag_and_variable():
    settings = {field.name for field in fields(Settings)} - {"token"}
    assert set(OPTIONS) == settings | {"token_file", "log_level", "weights"}
    page = (ROOT / "docs" / "operations.md").read_text(encoding="utf-8")
    for name in OPTIONS:
        assert f"{flag_of(name)} " in answer("serve --help")
        assert variable_of(name) == f"REGICIDE_SERVE_{name.upper()}"
    assert f"`--max-calls` has `{variable_of('max_calls')}`" in page


@pytest.mark.parametrize(
    ("variable", "value", "detail"),
    [
        ("REGICIDE_SERVE_WORKERS", "0", "from 1"),
        ("REGICIDE_SERVE_LOG_LEVEL", "loud", "debug"),
        ("REGICIDE_SERVE_TOKEN_FILE", "", "empty"),
        ("REGICIDE_SERVE_TOKEN_FILE", "a-secret", "cannot be read"),
        ("REGICIDE_SERVE_TOKEN", "a-secret", "did you mean"),
        ("REGICIDE_SERVE_TLS_CLIENT_CA", "ca.pem", "certificate and key"),
        ("REGICIDE_SERVE_METRICS_HOST", "127.0.0.1", "--metrics-port"),
        ("REGICIDE_TOKEN", "", "one token"),
        ("REGICIDE_TOKEN", "a-secret\nb", "one token"),
    ],
)
def test_a_bad_variable_is_named(variable, value, detail, monkeypatch):
    monkeypatch.setenv(variable, value)
    message = complaint(SERVE)
    assert message.startswith(f"{variable}: ")
    assert detail in message
    assert "a-secret" not in message


def test_a_bad_certificate_or_key_is_named(keys, tmp_path):
    (tmp_path / "empty").touch()
    for cert, key, flag in [
        (keys.server_key, keys.server_key, "--tls-cert"),
        (tmp_path / "empty", keys.server_key, "--tls-cert"),
        (keys.server_cert, keys.client_key, "--tls-key"),
        (keys.server_cert, tmp_path, "--tls-key"),
    ]:
        assert complaint(SERVE, "--tls-cert", cert, "--tls-key", key).startswith(f"{flag}: ")


@posix_only
@pytest.mark.usefixtures("address")  # Compiles the kernel first.
def test_flags_beat_variables_and_a_second_signal_ends_the_drain(keys):
    variables = {"workers": "3", "max_calls": "7", "drain_seconds": "3600"}
    environment = {variable_of(name): value for name, value in variables.items()}
    environment = {**os.environ, **environment, "REGICIDE_TOKEN": keys.token}
    metadata = [("authorization", f"Bearer {keys.token}")]
    with reaped(start(f"{SERVE} --workers 1", env=environment)) as server:
        with grpc.insecure_channel(server.stdout.readline().split()[-1]) as channel:
            assert server.stdout.readline() == "Ready\n"
            stub = solver_pb2_grpc.SolverServiceStub(channel)
            updates = stub.StreamRecommend(streamed(limit=ENDLESS), PATIENCE, metadata)
            next(updates)
            server.send_signal(signal.SIGTERM)
            listening, _, draining = (json.loads(server.stderr.readline()) for _ in range(3))
            assert not next(updates).final
            server.send_signal(signal.SIGTERM)
            *_, last = updates
        assert ending(server)[0] == 0
    assert (listening["workers"], listening["max_calls"], draining["calls"]) == (1, 7, 1)
    assert listening["requires_token"]
    assert last.stats.stop_reason == solver_pb2.STOP_REASON_SHUTDOWN
