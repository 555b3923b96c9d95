"""Certificates and a token, made afresh for each run."""

import secrets
from types import SimpleNamespace

import trustme


def make_secrets(folder):
    """Paths to each file, and the token. A `stranger` has another authority."""
    authority, other = trustme.CA(), trustme.CA()
    token = secrets.token_urlsafe()
    files = {
        "ca": authority.cert_pem.bytes(),
        "stranger_ca": other.cert_pem.bytes(),
        "token_file": f"\ufeff{token}\r\n".encode(),
    }
    for name, issuer in (("server", authority), ("client", authority), ("stranger", other)):
        identity = issuer.issue_cert("127.0.0.1", "localhost")
        files[f"{name}_cert"] = identity.cert_chain_pems[0].bytes()
        files[f"{name}_key"] = identity.private_key_pem.bytes()
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    return SimpleNamespace(token=token, **{name: folder / name for name in files})


def tls(keys):
    return {"tls_cert": keys.server_cert, "tls_key": keys.server_key}
