import ssl
from datetime import datetime

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from benchmarks.load.auth import REQUESTS
from regicide_engine import InputError
from regicide_server.ops.ports import exposures
from regicide_server.ops.settings import Settings
from regicide_server.server import Server
from regicide_service.methods import METHODS
from tests.server.certificates import tls
from tests.server.support import PATIENCE, SERVICE, running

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


def self_signed(folder, key, *, as_pss=False):
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1)
    )
    is_edwards = isinstance(key, ed25519.Ed25519PrivateKey | ed448.Ed448PrivateKey)
    certificate = builder.sign(key, None if is_edwards else hashes.SHA256())
    der, plain = serialization.Encoding.DER, serialization.NoEncryption()
    files = {
        "tls_cert": ("CERTIFICATE", certificate.public_bytes(der)),
        "tls_key": (
            "PRIVATE KEY",
            key.private_bytes(der, serialization.PrivateFormat.PKCS8, plain),
        ),
    }
    for setting, (label, data) in files.items():
        # Such a key differs only in its identifier, here with empty parameters in place of NULL.
        data = data.replace(RSA, RSA[:-3] + bytes.fromhex("0a3000")) if as_pss else data
        (folder / setting).write_text(ssl.DER_cert_to_PEM_cert(data).replace("CERTIFICATE", label))
    return {setting: folder / setting for setting in files}


RSA = bytes.fromhex("06092a864886f70d010101 0500")
KEYS = {
    "RSA": lambda: rsa.generate_private_key(65537, 2048),
    "RSA-PSS": lambda: rsa.generate_private_key(65537, 2048),
    "P-256": lambda: ec.generate_private_key(ec.SECP256R1()),
    "P-384": lambda: ec.generate_private_key(ec.SECP384R1()),
    "P-521": lambda: ec.generate_private_key(ec.SECP521R1()),
    "Ed25519": ed25519.Ed25519PrivateKey.generate,
    "Ed448": ed448.Ed448PrivateKey.generate,
}


@pytest.mark.parametrize("kind", ["RSA", "P-256", "P-384"])
def test_each_kind_of_key_that_is_accepted_serves(kind, tmp_path):
    files = self_signed(tmp_path, KEYS[kind]())
    credentials = grpc.ssl_channel_credentials(files["tls_cert"].read_bytes())
    options = [("grpc.ssl_target_name_override", "localhost")]
    with (
        running(warm=False, **files) as served,
        grpc.secure_channel(served.server.address, credentials, options) as served.channel,
    ):
        assert served.health() == "NOT_SERVING"


@pytest.mark.parametrize("kind", ["RSA-PSS", "P-521", "Ed25519", "Ed448"])
def test_a_key_that_grpc_cannot_use_is_refused_at_the_start(kind, tmp_path):
    files = self_signed(tmp_path, KEYS[kind](), as_pss=kind == "RSA-PSS")
    with pytest.raises(InputError, match="tls_key: is of a kind that gRPC cannot use"):
        Server(SERVICE, Settings(port=0, **files))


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
