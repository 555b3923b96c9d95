import grpc
import pytest
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from benchmarks.load.auth import REQUESTS
from regicide_server.methods import METHODS
from regicide_server.ops.ports import exposures
from regicide_server.ops.settings import Settings
from tests.server.certificates import tls
from tests.server.support import PATIENCE, running

OK, UNAVAILABLE = {grpc.StatusCode.OK}, {grpc.StatusCode.UNAVAILABLE}
UNAUTHENTICATED = {grpc.StatusCode.UNAUTHENTICATED}


def codes(channel, header=None):
    """How the service's RPCs end. One that is added must get a request here."""
    metadata = [("authorization", header)] if header else []
    found = set()
    for path, method in METHODS.items():
        call = channel.unary_stream(path)
        try:
            sent = REQUESTS[method.name].SerializeToString()
            next(call(sent, metadata=metadata, timeout=PATIENCE))
            found.add(grpc.StatusCode.OK)
        except grpc.RpcError as error:
            found.add(error.code())
    return found


def codes_over_tls(served, *files, header=None):
    credentials = grpc.ssl_channel_credentials(*(file.read_bytes() for file in files))
    with grpc.secure_channel(served.server.address, credentials) as channel:
        return codes(channel, header)


def test_every_rpc_but_health_needs_the_token(keys):
    token = keys.token
    with running(token=token) as served:
        for header in (
            None,
            token,
            "Bearer",
            f"Basic {token}",
            f"Bearer {token[:-1]}",
            f"Bearer {token}x",
        ):
            assert codes(served.channel, header) == UNAUTHENTICATED
        assert served.metric("calls_total", method="Recommend", code="UNAUTHENTICATED") == 6
        assert codes(served.channel, f"Bearer {token}") == OK
        assert codes(served.channel, f"bearer {token}") == OK
        assert served.health() == "SERVING"
        reflect = reflection_pb2_grpc.ServerReflectionStub(served.channel).ServerReflectionInfo
        listing = [reflection_pb2.ServerReflectionRequest(list_services="")]
        assert {reflect(iter(listing)).code()} == UNAUTHENTICATED
        assert next(reflect(iter(listing), metadata=[("authorization", f"Bearer {token}")]))


def test_an_unknown_methods_name_is_no_label(keys):
    with running(warm=False, token=keys.token) as served:
        assert {served.channel.unary_unary("/a/b").future(b"").code()} == UNAUTHENTICATED
        assert served.metric("calls_total", method="other", code="UNAUTHENTICATED") == 1


def test_tls_serves_no_plain_text(keys):
    with running(**tls(keys)) as served:
        assert codes_over_tls(served, keys.ca) == OK
        assert codes(served.channel) == UNAVAILABLE


def test_mutual_tls_needs_a_certificate_from_its_authority_and_the_token_too(keys):
    header = f"Bearer {keys.token}"
    with running(**tls(keys), tls_client_ca=keys.ca, token=keys.token) as served:
        client = keys.ca, keys.client_key, keys.client_cert
        stranger = keys.ca, keys.stranger_key, keys.stranger_cert
        assert codes_over_tls(served, *client, header=header) == OK
        assert codes_over_tls(served, *client) == UNAUTHENTICATED
        assert codes_over_tls(served, *stranger, header=header) == UNAVAILABLE
        assert codes_over_tls(served, keys.ca, header=header) == UNAVAILABLE


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ({}, None),
        ({"host": "[::1]", "metrics_port": 0}, None),
        ({"host": "localhost"}, None),
        ({"host": "0.0.0.0"}, "without authentication"),
        ({"host": "::", "tls_cert": "c"}, "without authentication"),
        ({"host": "solver.example", "token": "t"}, "without TLS"),
        ({"host": "::", "token": "t", "tls_cert": "c"}, None),
        ({"host": "::", "tls_cert": "c", "tls_client_ca": "a"}, None),
        ({"metrics_host": "::", "metrics_port": 0}, "metrics"),
    ],
    ids=str,
)
def test_a_wider_address_without_protection_is_warned_of(settings, warning):
    found = list(exposures(Settings(**settings)))
    assert [warning in text for text in found] == [True] * bool(warning)


def test_the_server_logs_its_exposures(monkeypatch, caplog):
    monkeypatch.setattr("regicide_server.ops.ports.is_loopback", lambda _: False)
    with running(warm=False):
        assert "without authentication" in caplog.text
