"""TLS and tokens, as a client gives them."""

from datetime import datetime

import pytest
import trustme

from regicide_cli.flags import access
from regicide_cli.main import build_parser
from regicide_engine import InputError
from tests.cli.support import answer, complaint, regicide
from tests.server.certificates import tls
from tests.server.support import running

DISCARD = "discard --hand 2C --attack 1"


@pytest.fixture(scope="module")
def guarded(keys):
    with running(**tls(keys), tls_client_ca=keys.ca, token=keys.token) as served:
        yield f"{DISCARD} --server {served.server.address}"


def identity(keys):
    return "--tls-ca", keys.ca, "--tls-cert", keys.client_cert, "--tls-key", keys.client_key


def test_the_token_comes_from_a_file_or_else_the_environment(guarded, keys, monkeypatch):
    monkeypatch.setenv("REGICIDE_TOKEN", keys.token)
    assert answer(guarded, *identity(keys)) == answer(DISCARD)
    monkeypatch.setenv("REGICIDE_TOKEN", "wrong")
    assert answer(guarded, *identity(keys), "--token-file", keys.token_file) == answer(DISCARD)
    assert "refused the token" in regicide(guarded, *identity(keys)).err


def test_each_missing_proof_is_a_failure_that_names_its_flag(guarded, keys):
    for arguments, flag in [
        ((), "--tls"),
        (("--tls-ca", keys.stranger_ca), "--tls-ca"),
        (("--tls-ca", keys.ca), "--tls-cert"),
        (identity(keys), "--token-file"),
    ]:
        result = regicide(guarded, *arguments)
        assert (result.code, result.out) == (1, "")
        assert flag in result.err


def test_a_wrong_token_is_traced_to_its_source(guarded, keys, tmp_path):
    (tmp_path / "token").write_text("wrong")
    err = regicide(guarded, *identity(keys), "--token-file", tmp_path / "token").err
    assert err.endswith("refused the token in --token-file; it is not the server's\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_a_token_file_reads_the_same_however_it_was_saved(encoding, guarded, keys, tmp_path):
    (tmp_path / "token").write_bytes(f"{keys.token}\r\n".encode(encoding))
    assert answer(guarded, *identity(keys), "--token-file", tmp_path / "token") == answer(DISCARD)


def test_an_untrusted_certificate_is_named_as_the_cause(guarded, keys):
    for arguments in (["--tls"], ["--tls-ca", keys.stranger_ca]):
        assert "its certificate is not trusted" in regicide(guarded, *arguments).err


def test_a_server_without_tls_is_named_as_the_cause(address):
    assert "it does not use TLS" in regicide(f"{DISCARD} --server {address} --tls").err


@pytest.mark.parametrize(
    ("name", "year", "cause"),
    [("solver.example", 2999, "is for another name"), ("127.0.0.1", 2020, "has expired")],
)
def test_an_unfit_certificate_is_named_as_the_cause(name, year, cause, tmp_path):
    authority, trusted, pem = trustme.CA(), tmp_path / "ca", tmp_path / "identity"
    authority.cert_pem.write_to_path(trusted)
    issued = authority.issue_cert(name, not_after=datetime(year, 1, 1))
    issued.private_key_and_cert_chain_pem.write_to_path(pem)
    with running(warm=False, tls_cert=pem, tls_key=pem) as served:
        result = regicide(f"{DISCARD} --server {served.server.address} --tls-ca", trusted)
    assert f"its certificate {cause}" in result.err


def test_bad_files_and_idle_flags_are_bad_input(guarded, keys):
    assert complaint(guarded, "--tls-ca", keys.client_key).startswith("--tls-ca: ")
    assert complaint(guarded, "--tls-cert", keys.client_cert).startswith("--tls-key: ")
    assert complaint(DISCARD, "--tls") == "--tls: has no effect without --server"


def test_a_token_needs_tls_beyond_loopback(monkeypatch):
    """Only the flags are read; nothing connects."""
    monkeypatch.setenv("REGICIDE_TOKEN", "secret")
    line = f"{DISCARD} --server solver.example:1".split()
    with pytest.raises(InputError, match=r"REGICIDE_TOKEN: .* TLS"):
        access.read(build_parser().parse_args(line))
    assert access.read(build_parser().parse_args([*line, "--tls"])).token == "secret"
